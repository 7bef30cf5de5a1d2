// Play: the count against par, hints, and the answer when it is asked for.

import { layers } from "../board/board.js";
import { placeRobots } from "../board/robots.js";
import { showTrail } from "../board/trail.js";
import { fill, html } from "../dom.js";
import { bindKeys } from "../keys.js";
import { t } from "../language.js";
import { moveChip } from "../parts/answer.js";
import { button, enable, group, row } from "../parts/controls.js";
import { withAnswer } from "../parts/reveal.js";
import { figure, scoreboard } from "../parts/score.js";
import { namesOf, robotsAfter } from "../puzzle.js";
import { state } from "../store.js";
import { startGame } from "./game.js";
import { mountHints } from "./hints.js";
import { mountLegend } from "./legend.js";
import { mountPad } from "./pad.js";
import { drawChoices, steerByPointer } from "./steering.js";
import { celebrate, mountVerdict } from "./verdict.js";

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
  const verdict = mountVerdict(game);
  const hints = mountHints(game, onChange, signal);
  const moves = html("ol.moves");
  const history = group(t("play.yours"), moves);
  const undo = button("undo", t("undo"), game.undo);
  const restart = button("restart", t("play.restart"), game.restart);
  let shown = {};
  let justMoved = false;

  function onChange(what) {
    if (what === "moves") showMoves();
    if (what === "position" && game.position.solved && justMoved) celebrate();
    if (what === "selected") placeRobots(robotsAfter(state.puzzle, state.played), game);
    for (const part of [pad, verdict, hints]) part.refresh();
    fill(layers.marks, hints.arrow() ?? drawChoices(game));
  }

  function showMoves() {
    const { puzzle, played } = state;
    const gained = puzzle === shown.puzzle ? played.length - shown.played.length : 0;
    shown = { puzzle, played };
    justMoved = gained === 1;
    hints.forget();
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

  const keys = {
    arrow: game.move,
    digit: (index) => game.select(namesOf(state.puzzle)[index]),
    z: game.undo,
    "ctrl+z": game.undo,
    Backspace: game.undo,
    r: game.restart,
  };
  bindKeys(keys, signal);
  steerByPointer(game, signal);
  game.start();
  return [
    verdict.element,
    group(null, pad.picker, html("div.pad", {}, pad.arrows, html("div.stack", {}, undo, restart))),
    group(null, row(hints.ask, answerButton), hints.elements),
    history,
    mountLegend(signal),
  ];
}
