// Graded hints from the present position: the count, the robots that take part, the next move.

import { drawMove } from "../board/trail.js";
import { robotName, t } from "../language.js";
import { describeOutcome } from "../parts/score.js";
import { isLone, robotsAfter } from "../puzzle.js";
import { state } from "../store.js";

const GRADES = {
  count: ({ moves }) => t("hint.count", moves),
  robots: ({ robots }) => t("hint.robots", robots.map(robotName)),
  move: ({ route: [move] }) =>
    t("hint.move", robotName(move.robot), t(`direction.${move.direction}`)),
};

/** A lone robot takes part in every route, so that grade would tell nothing. */
export const hintGrades = () => (isLone(state.puzzle) ? ["count", "move"] : Object.keys(GRADES));

/** The first `given` hints in words. */
export function hintLines(outlook, given) {
  if (!given || outlook.moves === 0) return [];
  if (outlook.status !== "solved") return [describeOutcome(outlook)];
  return hintGrades()
    .slice(0, given)
    .map((grade) => GRADES[grade](outlook));
}

export function drawHint(outlook, given) {
  const move = given === hintGrades().length && outlook.route?.[0];
  if (!move) return null;
  return drawMove({ ...move, from: robotsAfter(state.puzzle, state.played)[move.robot] }, "hint");
}
