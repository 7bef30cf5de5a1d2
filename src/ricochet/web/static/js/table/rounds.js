// A game at the table goes on from target to target, with the robots where they ended.

import { edit } from "../current.js";
import { isPlayable } from "../edits.js";
import { robotAt, robotsAfter, sameCell } from "../puzzle.js";
import { state, update } from "../store.js";

let taken = { targets: null, cells: [] };

/** Whether a target of this board has had its round. */
export const isTaken = ({ cell }) =>
  taken.targets === state.puzzle.targets && taken.cells.some((other) => sameCell(other, cell));

/** Leave the robots at the end of `route`, and draw a target that has not had its round. */
export function goOnFrom(route) {
  const { puzzle } = state;
  const { targets, goal } = puzzle;
  const robots = robotsAfter(puzzle, route);
  const open = targets.filter((each) => isPlayable(puzzle, each) && !robotAt(robots, each.cell));
  const fresh = open.filter((target) => !isTaken(target));
  const earlier = taken.targets === targets && fresh.length ? taken.cells : [];
  taken = { targets, cells: [...earlier, goal.cell] };
  const pool = fresh.length ? fresh : open;
  edit({ ...puzzle, robots, goal: pool[Math.floor(Math.random() * pool.length)] ?? goal });
  update({ view: "table" });
}
