// At the table: copy a real board, then take its targets one after another.

import { targetIcon } from "../board/pieces.js";
import { placeRobots } from "../board/robots.js";
import { edit } from "../current.js";
import { openChooser } from "../dialogs/open.js";
import { fill, html } from "../dom.js";
import { useBrush } from "../edit/brush.js";
import { historyButtons, mustTurnToggle } from "../edit/settings.js";
import { addRobot, chooseTarget, isPlayable, removeRobot } from "../edits.js";
import { cellName, robotName, t } from "../language.js";
import { button, choice, group, note, row, toggle } from "../parts/controls.js";
import { withAnswer } from "../parts/reveal.js";
import { scoreboard } from "../parts/score.js";
import { namesOf, targetAt } from "../puzzle.js";
import { follow, state, update } from "../store.js";
import { goOnFrom, isTaken } from "./rounds.js";
import { lay, mountTiles } from "./tiles.js";

const FIFTH_ROBOT = "silver";

export function mountTable(signal) {
  const action = (route) => button("target", t("table.next"), () => goOnFrom(route()), "primary");
  return [scoreboard([], [], signal), withAnswer(mountControls, { action }, signal)];
}

function mountControls(answerButton, signal) {
  const invitation = note(
    "plain",
    t("table.none"),
    t("table.invitation"),
    button("table", t("table.lay"), lay, "primary"),
    button("dice", t("table.deal"), openChooser),
  );
  const play = button("play", t("table.play"), () => update({ view: "play" }), "primary");
  const targets = html("div");
  const round = group(t("table.targets"), targets, row(play, answerButton));
  const fifth = toggle(t("table.fifth"), (on) => {
    edit(on ? addRobot(state.puzzle, [FIFTH_ROBOT]) : removeRobot(state.puzzle, FIFTH_ROBOT));
  });
  const show = () => {
    const { puzzle, table } = state;
    placeRobots(puzzle.robots);
    round.hidden = !puzzle.targets.length;
    invitation.hidden = !round.hidden;
    fifth.element.hidden = !table;
    fifth.input.checked = namesOf(puzzle).includes(FIFTH_ROBOT);
    showTargets(targets);
  };
  follow(["puzzle", "table"], show, signal);
  useBrush(() => "target", signal);
  const settings = html("div.stack", {}, fifth.element, mustTurnToggle(signal));
  return [
    invitation,
    round,
    group(t("table.tiles"), html("div.setup", {}, mountTiles(signal), settings)),
    group(null, row(historyButtons(signal))),
  ];
}

function showTargets(element) {
  const { puzzle, table } = state;
  const hadFocus = element.contains(document.activeElement);
  const options = puzzle.targets
    .map((target, index) => targetOption(target, table?.symbols[index]))
    .filter(({ value }) => isPlayable(puzzle, value))
    .sort((a, b) => a.order - b.order || a.label.localeCompare(b.label));
  const choose = (target) => edit(chooseTarget(state.puzzle, target));
  const picker = choice("target-picker", t("table.targets"), options, choose);
  picker.show(targetAt(puzzle, puzzle.goal.cell));
  fill(element, picker.element);
  if (hadFocus) element.querySelector("[aria-pressed=true]")?.focus();
}

function targetOption(target, symbol) {
  const { puzzle } = state;
  const owner = target.robot === null ? t("robot.any") : robotName(target.robot);
  const content = targetIcon(puzzle, target, symbol);
  content.classList.toggle("taken", isTaken(target));
  return {
    value: target,
    label: [owner, symbol && t(`symbol.${symbol}`), cellName(target.cell)]
      .filter(Boolean)
      .join(" "),
    order: [...namesOf(puzzle), null].indexOf(target.robot),
    content,
  };
}
