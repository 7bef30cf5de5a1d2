// Changing the board with the tool in hand.

import { cellOf } from "../board/pointer.js";
import { square, stamp } from "../board/scene.js";
import {
  directionOf,
  KINDS,
  kindAt,
  namesOf,
  STEPS,
  sameCell,
  thingAt,
  touches,
} from "../puzzle.js";
import { edit } from "../state/history.js";
import { game, notify, state, update } from "../state/state.js";
import { say } from "../words.js";
import {
  addTeleport,
  erase,
  paint,
  removeTeleports,
  setWall,
  toggleGoal,
  turnMirror,
  wallAt,
  wallOn,
} from "./edits.js";
import { cursorCell, dragPiece, drawHand, handKeys, moveCursor, pieceAt } from "./hand.js";

const WALL_OUTLINES = { right: "m50 -50v100", down: "m-50 50h100" };

export const tool = () => state.forms.tool ?? "blocks";

/** The robot that a tool's option names, or null. The choice may outlive that robot. */
export const chosenRobot = (option) =>
  namesOf(game().puzzle).includes(state.forms[option]) ? state.forms[option] : null;

const spreads = () => KINDS.includes(tool()) || tool() === "erase";

const grabbed = (cell) => tool() !== "walls" && !state.held && pieceAt(cell, game().puzzle);

export function brush() {
  const cell = state.pointer && cellOf(state.pointer);
  const piece = cell && grabbed(cell);
  // Where a tool has no use for a piece's cell, Enter picks the piece up.
  const liftable = (at) =>
    ["move", "walls", "blocks", "holes", "mirrors"].includes(tool()) && pieceAt(at, game().puzzle);
  return {
    over: [cell && !piece && drawPreview(state.pointer), drawHand()],
    shape: piece ? "grab" : null,
    press,
    grabs: (point) => grabbed(cellOf(point)),
    keys: { ...handKeys(liftable, dab), "shift+arrow": toggleWall },
  };
}

function press(point) {
  const start = cellOf(point);
  const piece = grabbed(start);
  if (tool() === "walls") return drawWalls(point);
  if (piece) return dragPiece(piece, start, () => dab(start));
  return spreads() ? paintCells(start) : dab(start);
}

/** Use the tool on one cell. */
function dab(cell) {
  const { puzzle } = game();
  if (spreads()) paintCells(cell);
  if (tool() === "mirrors") editOrSay(turnMirror(puzzle, cell, chosenRobot("passes")));
  if (tool() === "goals") editOrSay(toggleGoal(puzzle, cell, chosenRobot("owner")));
  if (tool() === "teleports") placeTeleport(cell);
}

function editOrSay(edited) {
  if (edited === game().puzzle) notify(say("That cell is taken."));
  else edit(edited);
}

/** The first use marks where it starts, and the second where it leads. On a start it removes. */
function placeTeleport(cell) {
  const { puzzle } = game();
  const from = state.held?.cell;
  if (sameCell(from, cell)) update({ held: null });
  else if (from) editOrSay(addTeleport(puzzle, from, cell, !state.forms.oneWay));
  else if (puzzle.teleports.some((each) => touches(each, cell)))
    edit(removeTeleports(puzzle, cell));
  else if (kindAt(puzzle, cell) === "blocks") editOrSay(puzzle);
  else update({ held: { cell } });
}

/** A stroke that starts on its own kind takes that kind away. */
function paintCells(start) {
  const [kind, stroke] = [tool(), {}];
  const removes = kindAt(game().puzzle, start) === kind;
  const change = (puzzle, cell) => {
    if (kind === "erase") return erase(puzzle, cell);
    if (removes) return kindAt(puzzle, cell) === kind ? paint(puzzle, cell, undefined) : puzzle;
    return paint(puzzle, cell, kind);
  };
  const [{ puzzle }, first] = [game(), change(game().puzzle, start)];
  if (first === puzzle && thingAt(puzzle.targets, start))
    notify(say("A target cannot be painted over."));
  edit(first, { stroke });
  let last = start;
  return {
    drag(point) {
      edit(cellsBetween(last, cellOf(point)).reduce(change, game().puzzle), { stroke });
      last = cellOf(point);
    },
  };
}

/** A stroke of walls keeps to the grid line that it starts on. */
function drawWalls(point) {
  const [start, side, stroke] = [cellOf(point), nearestSide(point), {}];
  const present = !wallOn(game().puzzle, start, side);
  const drag = (to) => {
    const [row, col] = cellOf(to);
    const end = STEPS[side][0] ? [start[0], col] : [row, start[1]];
    const set = (puzzle, cell) => setWall(puzzle, cell, side, present);
    edit([start, ...cellsBetween(start, end)].reduce(set, game().puzzle), { stroke });
  };
  drag(point);
  return { drag };
}

function toggleWall(side) {
  const [{ puzzle }, cell] = [game(), cursorCell()];
  edit(setWall(puzzle, cell, side, !wallOn(puzzle, cell, side)));
  moveCursor(cell);
}

function nearestSide(point) {
  const [row, col] = cellOf(point);
  return directionOf(point[0] - row - 0.5, point[1] - col - 0.5);
}

/** The cells after `from` on the way to `to`. A quick pointer skips some of them. */
function cellsBetween(from, to) {
  const count = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const along = (axis, share) => Math.round(from[axis] + (to[axis] - from[axis]) * share);
  return Array.from({ length: count }, (_, at) => [0, 1].map((i) => along(i, (at + 1) / count)));
}

function drawPreview(point) {
  if (tool() === "move") return null;
  if (tool() !== "walls") return stamp("preview.patch", [cellOf(point)], square(78));
  const wall = wallAt(game().puzzle, cellOf(point), nearestSide(point));
  return wall && stamp("preview", [wall], WALL_OUTLINES[wall[2]]);
}
