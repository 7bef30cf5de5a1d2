// Play: the count against par, hints, and the answer when it is asked for.

import { layers } from "../board/board.js";
import { placeRobots } from "../board/robots.js";
import { showTrail } from "../board/trail.js";
import { fill, html } from "../dom.js";
import { bindKeys } from "../keys.js";
import { t } from "../language.js";
import { announce } from "../notices.js";
import { moveChip } from "../parts/answer.js";
import { button, enable, group, row } from "../parts/controls.js";
import { withAnswer } from "../parts/reveal.js";
import { figure, scoreboard } from "../parts/score.js";
import { namesOf, robotsAfter } from "../puzzle.js";
import { state } from "../store.js";
import { startGame } from "./game.js";
import { drawHint, hintGrades, hintLines } from "./hints.js";
import { mountLegend } from "./legend.js";
import { mountPad } from "./pad.js";
import { drawChoices, steerByPointer } from "./steering.js";
import { celebrate, trappedNote, wonNote } from "./verdict.js";

const MAX_LISTED_MOVES = 200;

export function mountPlay(signal) {
  const count = figure("count", t("moves"));
  const onMove = (moves) => fill(count.value, moves);
  const controls = (answerButton, lifetime) => mountControls(answerButton, onMove, lifetime);
  return [scoreboard([count], [], signal), withAnswer(controls, { onMove }, signal)];
}

function mountControls(answerButton, onMove, signal) {
  const game = startGame(onChange, signal);
  const pad = mountPad(game, signal);
  const verdict = html("div.verdict");
  const hints = html("ol.hints");
  const moves = html("ol.moves");
  const history = group(t("play.yours"), moves);
  const undo = button("undo", t("undo"), game.undo);
  const restart = button("restart", t("play.restart"), game.restart);
  const hint = button("hint", t("hint"), () => game.inTurn(giveHint));
  let shown = {};
  let hintsGiven = 0;
  let justMoved = false;

  function onChange(what) {
    if (what === "moves") showMoves();
    if (what === "position" && game.position.solved && justMoved) celebrate();
    if (what === "selected") placeRobots(robotsAfter(state.puzzle, state.played), game);
    pad.refresh();
    showVerdict();
    showHints();
  }

  function showMoves() {
    const { puzzle, played } = state;
    const gained = puzzle === shown.puzzle ? played.length - shown.played.length : 0;
    shown = { puzzle, played };
    justMoved = gained === 1;
    hintsGiven = 0;
    const slide = Math.abs(gained) === 1;
    placeRobots(robotsAfter(puzzle, played), { selected: game.selected, slide });
    showTrail(played, { grow: justMoved });
    onMove(played.length);
    const first = Math.max(0, played.length - MAX_LISTED_MOVES);
    const chip = (move, at) => moveChip(puzzle, move, () => game.backTo(first + at + 1));
    fill(moves, played.slice(first).map(chip));
    history.hidden = !played.length;
    moves.scrollTop = moves.scrollHeight;
    enable(undo, played.length > 0);
    enable(restart, played.length > 0);
  }

  function showVerdict() {
    const { position, outlook } = game;
    // Until the server has answered, the last verdict stands, so that it does not flicker.
    const unsure = !position || (outlook.status === "searching" && outlook.states === undefined);
    if (unsure && !position?.solved && state.played.length) return;
    const trapped = outlook.status === "unsolvable" && state.par.status === "solved";
    const next = position?.solved ? wonNote(game) : trapped && trappedNote();
    if ((next ? next.textContent : "") === verdict.textContent) return;
    fill(verdict, next);
    if (next) announce([...next.querySelectorAll("strong, p")].map((e) => e.textContent).join(" "));
  }

  function showHints() {
    const lines = hintLines(game.outlook, hintsGiven);
    const unheard = lines.filter((line) => !hints.textContent.includes(line));
    if (game.outlook.status !== "searching" && unheard.length) announce(unheard.join(" "));
    fill(
      hints,
      lines.map((line) => html("li", {}, line)),
    );
    fill(layers.marks, drawChoices(game), drawHint(game.outlook, hintsGiven));
    enable(hint, hintsGiven < hintGrades().length && !game.position?.solved);
  }

  function giveHint() {
    hintsGiven = Math.min(hintsGiven + 1, hintGrades().length);
    showHints();
    hints.scrollIntoView({ block: "nearest" });
  }

  const keys = {
    arrow: game.move,
    digit: (index) => game.select(namesOf(state.puzzle)[index]),
    z: game.undo,
    "ctrl+z": game.undo,
    Backspace: game.undo,
    r: game.restart,
    h: () => game.inTurn(giveHint),
  };
  bindKeys(keys, signal);
  steerByPointer(game, signal);
  game.start();
  return [
    verdict,
    group(null, pad.picker, html("div.pad", {}, pad.arrows, html("div.stack", {}, undo, restart))),
    group(null, row(hint, answerButton), hints),
    history,
    mountLegend(signal),
  ];
}
