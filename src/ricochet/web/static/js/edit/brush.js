// Changing the board by pointer or keyboard, with the tool in hand.
// Tools: the kinds of cell, "walls", "erase", "move", and the table's "target".

import { layers } from "../board/board.js";
import { cellCursor } from "../board/cursor.js";
import { cellOf, setPointerShape, trackPointer } from "../board/pointer.js";
import { box, stamp, WALL_OUTLINES } from "../board/terrain.js";
import { edit } from "../current.js";
import { fill, svg } from "../dom.js";
import { chooseTarget, moveGoal, moveRobot, paint, setWall, wallAt, wallOn } from "../edits.js";
import { bindKeys } from "../keys.js";
import { t } from "../language.js";
import { announce } from "../notices.js";
import { directionOf, KINDS, kindAt, robotAt, STEPS, sameCell, targetAt } from "../puzzle.js";
import { state } from "../store.js";

export function useBrush(getTool, signal) {
  const cursor = cellCursor();
  const preview = svg("g.preview");
  let carried = null;

  function press(point) {
    const [tool, start] = [getTool(), cellOf(point)];
    const apply = stroke();
    cursor.hide();
    fill(preview);
    if (tool === "walls") return drawWalls(point, apply);
    const carry = pieceAt(start, tool);
    if (carry) return dragPiece(carry, start, apply, () => apply(dab(tool, start)(state.puzzle)));
    return paintCells(dab(tool, start), start, apply, tool !== "target");
  }

  function hover(point) {
    const [tool, cell] = [getTool(), point && cellOf(point)];
    const piece = cell && tool !== "walls" && pieceAt(cell, tool);
    const target = cell && tool === "target" && targetAt(state.puzzle, cell);
    setPointerShape(piece ? "grab" : target ? "pointer" : "");
    layers.marks.append(preview);
    fill(preview, cell && !piece && drawPreview(tool, point));
  }

  /** Enter uses the tool. With a tool that paints nothing, it picks a piece up and puts it down. */
  function useTool() {
    const [tool, cell] = [getTool(), cursor.cell()];
    const piece = ["move", "target"].includes(tool) && pieceAt(cell, tool);
    if (carried) {
      edit(carried(state.puzzle, cell));
      carried = null;
    } else if (piece) {
      carried = piece;
      announce(t("edit.carrying"));
    } else edit(dab(tool, cell)(state.puzzle));
    cursor.describe();
    cursor.showCarrying(Boolean(carried));
  }

  function toggleWall(side) {
    const cell = cursor.cell();
    edit(setWall(state.puzzle, cell, side, !wallOn(state.puzzle, cell, side)));
    cursor.describe();
  }

  trackPointer({ press, hover }, signal);
  const keys = { arrow: cursor.step, "shift+arrow": toggleWall, Enter: useTool, " ": useTool };
  bindKeys(keys, signal);
}

/** The edits of one gesture, which undo takes back together. */
function stroke() {
  let continues = false;
  return (puzzle) => {
    if (puzzle === state.puzzle) return;
    edit(puzzle, { continues });
    continues = true;
  };
}

/** The edit that moves whatever stands on a cell. At the table, the goal stays on its target. */
function pieceAt(cell, tool) {
  const name = robotAt(state.puzzle.robots, cell);
  if (name !== undefined) return (puzzle, to) => moveRobot(puzzle, name, to);
  return tool !== "target" && sameCell(state.puzzle.goal.cell, cell) ? moveGoal : null;
}

/** What a tool does to each cell of a stroke. One that starts on its own kind takes it away. */
function dab(tool, start) {
  const kind = kindAt(state.puzzle, start) === tool ? undefined : tool;
  return (puzzle, cell = start) => {
    if (KINDS.includes(tool)) {
      const spared = !kind && kindAt(puzzle, cell) !== tool;
      return spared ? puzzle : paint(puzzle, cell, kind);
    }
    if (tool === "erase") {
      const removeWall = (rest, side) => setWall(rest, cell, side, false);
      return Object.keys(STEPS).reduce(removeWall, paint(puzzle, cell, undefined));
    }
    const target = tool === "target" && targetAt(puzzle, cell);
    return target ? chooseTarget(puzzle, target) : puzzle;
  };
}

function dragPiece(carry, start, apply, onTap) {
  let dragged = false;
  return {
    drag(point) {
      dragged ||= !sameCell(cellOf(point), start);
      apply(carry(state.puzzle, cellOf(point)));
    },
    release: () => dragged || onTap(),
  };
}

function paintCells(change, start, apply, spreads) {
  let last = start;
  apply(change(state.puzzle));
  const drag = (point) => {
    const cell = cellOf(point);
    apply(cellsBetween(last, cell).reduce((puzzle, each) => change(puzzle, each), state.puzzle));
    last = cell;
  };
  return spreads ? { drag } : {};
}

/** A stroke of walls keeps to the grid line that it starts on. */
function drawWalls(point, apply) {
  const [start, side] = [cellOf(point), nearestSide(point)];
  const present = !wallOn(state.puzzle, start, side);
  const draw = (to) => {
    const [row, col] = cellOf(to);
    const end = STEPS[side][0] ? [start[0], col] : [row, start[1]];
    const cells = [start, ...cellsBetween(start, end)];
    apply(cells.reduce((puzzle, cell) => setWall(puzzle, cell, side, present), state.puzzle));
  };
  draw(point);
  return { drag: draw };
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

function drawPreview(tool, point) {
  if (tool === "walls") {
    const wall = wallAt(state.puzzle, cellOf(point), nearestSide(point));
    return wall && stamp("wall", [wall], WALL_OUTLINES[wall[2]]);
  }
  const paints = tool === "erase" || KINDS.includes(tool);
  return paints && stamp("patch", [cellOf(point)], box(0.04, 0.04, 0.92, 0.92, 0.14));
}
