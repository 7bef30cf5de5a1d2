// A cell cursor, for changing the board by keyboard.

import { byId, svg } from "../dom.js";
import { wallOn } from "../edits.js";
import { robotName, t } from "../language.js";
import { announce } from "../notices.js";
import { kindAt, neighbour, robotAt, STEPS, sameCell, targetAt } from "../puzzle.js";
import { state } from "../store.js";
import { layers, reveal } from "./board.js";
import { cellOf } from "./pointer.js";

export function cellCursor() {
  const ring = svg("rect.cursor", { width: 1, height: 1, rx: 0.16 });
  let cell = Object.values(state.puzzle.robots)[0];
  const moveTo = (next) => {
    cell = cellOf(next);
    ring.setAttribute("x", cell[1]);
    ring.setAttribute("y", cell[0]);
    layers.marks.append(ring);
    byId("board").focus({ preventScroll: true });
    reveal(cell);
    announce(describeCell(state.puzzle, cell));
  };
  return {
    cell: () => cellOf(cell),
    step: (direction) => moveTo(neighbour(cell, direction)),
    describe: () => moveTo(cell),
    showCarrying: (carrying) => ring.classList.toggle("carrying", carrying),
    hide: () => ring.remove(),
  };
}

function describeCell(puzzle, cell) {
  const [robot, kind] = [robotAt(puzzle.robots, cell), kindAt(puzzle, cell)];
  const walled = Object.keys(STEPS).filter((side) => wallOn(puzzle, cell, side));
  const parts = [
    t("cell.spoken", ...cell),
    robot && t("robot.named", robotName(robot)),
    sameCell(puzzle.goal.cell, cell) ? t("goal") : targetAt(puzzle, cell) && t("target"),
    kind && t(`tool.${kind}`),
    ...walled.map((side) => t(`wall.${side}`)),
  ];
  return parts.filter(Boolean).join(", ");
}
