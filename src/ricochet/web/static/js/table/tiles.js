// Picking the four tiles of a real board.

import { call, latest } from "../api.js";
import { show } from "../current.js";
import { openDialog } from "../dialogs/dialog.js";
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { pressable } from "../parts/controls.js";
import { thumbnail } from "../parts/thumbnail.js";
import { neighbour, targetAt } from "../puzzle.js";
import { follow, state } from "../store.js";

// Quadrants go clockwise from the top left, as in a game ID.
const QUADRANTS = ["topLeft", "topRight", "bottomRight", "bottomLeft"];
const FIRST_TILES = "0123";

const nextRequest = latest();
const laidTiles = () => state.table?.tiles ?? FIRST_TILES;

/** Lay four tiles. At the table the robots and the goal stay put, where the new tiles allow it. */
export async function lay(tiles = laidTiles()) {
  show(await call("lay", { tiles, previous: state.table ? state.puzzle : null }, nextRequest()));
}

export function mountTiles(signal) {
  const element = html("div.quadrants");
  call("tiles", undefined, signal).then((tiles) => {
    const slots = QUADRANTS.map((name, quadrant) =>
      pressable(`tile.${name}`, {}, () => pick(tiles, quadrant)),
    );
    const showLaid = () => {
      for (const [quadrant, slot] of slots.entries()) {
        const tile = tiles.find(({ digit }) => digit === laidTiles()[quadrant]);
        slot.ariaLabel = `${t(`quadrant.${QUADRANTS[quadrant]}`)}: ${tile.label}`;
        fill(slot, drawTile(tile, quadrant));
      }
    };
    follow(["table"], showLaid, signal);
    fill(element, slots);
  });
  return element;
}

function pick(tiles, quadrant) {
  const option = (tile) => {
    const choose = () => {
      dialog.close();
      lay([...laidTiles()].with(quadrant, tile.digit).join(""));
    };
    const attributes = { "aria-label": tile.label, "aria-pressed": isLaid(tile) };
    return pressable("tile", attributes, choose, drawTile(tile, quadrant));
  };
  const isLaid = (tile) => laidTiles()[quadrant] === tile.digit;
  const byLabel = tiles.toSorted((a, b) => a.label.localeCompare(b.label));
  const dialog = openDialog(
    t(`quadrant.${QUADRANTS[quadrant]}`),
    html("p.aside", {}, t("table.families")),
    html("div.tiles", {}, byLabel.map(option)),
  );
}

/** A tile comes as a board of four of it, so it shows as it would lie in any quadrant. */
function drawTile({ label, board: { puzzle, table } }, quadrant) {
  const half = puzzle.rows / 2;
  const [left, top] = [[1, 2].includes(quadrant) ? half : 0, quadrant > 1 ? half : 0];
  const isOwn = ([row, col]) => [row - top, col - left].every((at) => at >= 0 && at < half);
  // A wall on a seam belongs to the tile whose target it touches.
  const walls = puzzle.walls.filter(([row, col, side]) => {
    const sides = [[row, col], neighbour([row, col], side)];
    return sides.every(isOwn) || sides.some((cell) => isOwn(cell) && targetAt(puzzle, cell));
  });
  const picture = thumbnail(
    { ...puzzle, walls, goal: null },
    { symbols: table.symbols, robots: false },
  );
  picture.setAttribute("viewBox", `${left} ${top} ${half} ${half}`);
  return [picture, html("span", {}, label)];
}
