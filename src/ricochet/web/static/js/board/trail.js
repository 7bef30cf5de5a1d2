// Moves drawn on the board: a route's trail, and single arrows.

import { animate, fill, svg } from "../dom.js";
import { isLone, namesOf, withStarts } from "../puzzle.js";
import { state } from "../store.js";
import { layers } from "./board.js";
import { arrange, cellsApart } from "./lanes.js";
import { colourOf, letterOf } from "./pieces.js";
import { slideTiming } from "./robots.js";

// A longer trail would hide the board.
const MAX_SHOWN = 40;
const DASHES = ["", "2 2", "0 1.8", "3 1.8 0 1.8", "5 2", "1 2", "0 1.6 0 3.6", "4 2 1 2"];
const ANGLES = { right: 0, down: 90, left: 180, up: 270 };

/** Number a route's moves on the board. With `grow`, the last one keeps pace with its robot. */
export function showTrail(route, { grow = false, numbered = true } = {}) {
  const { puzzle } = state;
  const moves = arrange(withStarts(puzzle, route).slice(-MAX_SHOWN));
  const first = route.length - moves.length + 1;
  const arrows = moves.map(drawMove);
  const badges = moves.map((move, index) => drawBadge(move, first + index));
  fill(layers.trail, arrows, numbered && badges);
  if (!grow || !moves.length) return;
  const timing = slideTiming(moves.at(-1).from, moves.at(-1).to);
  animate(arrows.at(-1).firstChild, { scale: ["0 1", "1 1"] }, timing);
  animate(badges.at(-1), { opacity: [0, 0, 1] }, timing);
}

function drawMove(move) {
  const { puzzle } = state;
  const arrow = drawArrow(`played.${colourOf(puzzle, move.robot)}`, move);
  const dashes = DASHES[namesOf(puzzle).indexOf(move.robot)];
  const lengths = dashes.replace(/[\d.]+/g, (length) => `calc(var(--line) * ${length})`);
  arrow.style.setProperty("--dashes", lengths || "none");
  return arrow;
}

export function drawArrow(className, { from, to, direction, lane = 0 }) {
  const length = cellsApart(from, to) - 0.2;
  return svg(
    `g.arrow.${className}`,
    { transform: facing(from, direction) },
    svg(
      "g",
      {},
      svg("circle.tail", { cx: 0.1, cy: lane, r: 0.035 }),
      svg("path.shaft", { d: `M.1 ${lane}H${length - 0.1}` }),
      svg("path.head", { d: `M${length} ${lane}l-.17 -.1v.2z` }),
    ),
  );
}

/** The transform that puts the origin in a cell's middle, with x pointing in `direction`. */
export const facing = ([row, col], direction) =>
  `translate(${col + 0.5} ${row + 0.5}) rotate(${ANGLES[direction]})`;

function drawBadge({ robot, badge: [y, x] }, number) {
  const { puzzle } = state;
  const label = isLone(puzzle) ? `${number}` : `${number}${letterOf(puzzle, robot)}`;
  const width = Math.max(20, 8 + 7 * label.length);
  return svg(
    `g.badge.${colourOf(puzzle, robot)}`,
    { transform: `translate(${x} ${y})` },
    svg(
      "g",
      {},
      svg("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }),
      svg("text", { y: 0.5 }, label),
    ),
  );
}
