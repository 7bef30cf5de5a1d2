// Graded hints from the present position: the count, the robots that take part, the next move.

import { colourOf } from "../board/pieces.js";
import { drawArrow } from "../board/trail.js";
import { fill, html } from "../dom.js";
import { bindKeys } from "../keys.js";
import { robotName, t } from "../language.js";
import { announce } from "../notices.js";
import { isUnderway } from "../outcome.js";
import { button, enable } from "../parts/controls.js";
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
const grades = () => (isLone(state.puzzle) ? ["count", "move"] : Object.keys(GRADES));

export function mountHints(game, onGiven, signal) {
  const list = html("ol.hints");
  const ask = button("hint", t("hint"), () => game.inTurn(give));
  const stop = button("stop", t("search.stop"), game.stopLooking);
  let given = 0;

  function give() {
    if (!given && state.par.status !== "solved") game.lookAhead();
    given = Math.min(given + 1, grades().length);
    onGiven();
    list.scrollIntoView({ block: "nearest" });
  }

  function refresh() {
    const { outlook, position } = game;
    const lines = wordsFor(outlook, given);
    const unheard = lines.filter((line) => !list.textContent.includes(line));
    if (outlook.status !== "searching" && unheard.length) announce(unheard.join(" "));
    fill(
      list,
      lines.map((line) => html("li", {}, line)),
    );
    stop.hidden = !(given && state.played.length && isUnderway(outlook));
    enable(ask, given < grades().length && !position?.solved);
  }

  function arrow() {
    const move = given === grades().length && game.outlook.route?.[0];
    if (!move) return null;
    const from = robotsAfter(state.puzzle, state.played)[move.robot];
    return drawArrow(`hint.${colourOf(state.puzzle, move.robot)}`, { ...move, from });
  }

  function forget() {
    given = 0;
  }

  bindKeys({ h: () => game.inTurn(give) }, signal);
  return { ask, elements: [list, stop], refresh, arrow, forget };
}

function wordsFor(outlook, given) {
  if (!given || outlook.moves === 0) return [];
  if (outlook.status !== "solved") return [describeOutcome(outlook)];
  return grades()
    .slice(0, given)
    .map((grade) => GRADES[grade](outlook));
}
