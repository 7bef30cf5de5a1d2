// The editor's controls for what is not painted: size, robots, rules, name, undo.

import { drawRobot } from "../board/pieces.js";
import { canRedo, canUndo, edit, redo, undo } from "../current.js";
import { fill, html } from "../dom.js";
import { addRobot, removeRobot, resize } from "../edits.js";
import { bindKeys } from "../keys.js";
import { robotName, t } from "../language.js";
import { button, choice, enable, iconButton, numberField, row, toggle } from "../parts/controls.js";
import { MAX_ROBOTS, MAX_SIDE, namesOf } from "../puzzle.js";
import { follow, state } from "../store.js";

const MAX_NAME_LENGTH = 1000;

export function historyButtons(signal) {
  const [back, forth] = [button("undo", t("undo"), undo), button("redo", t("redo"), redo)];
  const show = () => {
    enable(back, canUndo());
    enable(forth, canRedo());
  };
  follow(["puzzle"], show, signal);
  const keys = { z: undo, "ctrl+z": undo, y: redo, "ctrl+y": redo, "ctrl+shift+z": redo };
  bindKeys(keys, signal);
  return [back, forth];
}

export function mustTurnToggle(signal) {
  const rule = toggle(t("mustTurn"), (must_turn) => edit({ ...state.puzzle, must_turn }));
  rule.element.title = t("mustTurn.detail");
  const show = () => Object.assign(rule.input, { checked: state.puzzle.must_turn });
  follow(["puzzle"], show, signal);
  return rule.element;
}

export function sizeAndName(signal) {
  const apply = () => {
    const size = [rows.input.valueAsNumber, cols.input.valueAsNumber];
    if (size.every(Number.isInteger)) edit(resize(state.puzzle, ...size));
    show();
  };
  const rows = numberField(t("rows"), { min: 1, max: MAX_SIDE }, apply);
  const cols = numberField(t("cols"), { min: 1, max: MAX_SIDE }, apply);
  const onchange = () => edit({ ...state.puzzle, name: name.value.trim() || undefined });
  const name = html("input", { type: "text", maxlength: MAX_NAME_LENGTH, onchange });
  const show = () => {
    rows.input.value = state.puzzle.rows;
    cols.input.value = state.puzzle.cols;
    name.value = state.puzzle.name ?? "";
  };
  follow(["puzzle"], show, signal);
  const nameField = html("label.field.wide", {}, html("span", {}, t("name")), name);
  return row(rows.element, cols.element, nameField);
}

/** Which robot must reach the goal, and how many there are. */
export function castControls(signal) {
  const names = () => namesOf(state.puzzle);
  const add = iconButton("plus", t("edit.addRobot"), () => edit(addRobot(state.puzzle)));
  const remove = iconButton("minus", t("edit.removeRobot"), () => {
    edit(removeRobot(state.puzzle, names().at(-1)));
  });
  const slot = html("div.cast");
  let picker;
  let cast;
  const choose = (robot) => edit({ ...state.puzzle, goal: { ...state.puzzle.goal, robot } });
  const show = () => {
    if (cast !== JSON.stringify(names())) {
      cast = JSON.stringify(names());
      picker = choice("robot-picker", t("edit.finisher"), finisherOptions(), choose);
      fill(slot, picker.element);
    }
    picker.show(names().length > 1 ? state.puzzle.goal.robot : names()[0]);
    enable(add, names().length < MAX_ROBOTS);
    enable(remove, names().length > 1);
  };
  follow(["puzzle"], show, signal);
  return html("div.cast-controls", {}, slot, remove, add);
}

function finisherOptions() {
  const { puzzle } = state;
  const robots = namesOf(puzzle).map((name) => ({
    value: name,
    label: t("aim.robot", robotName(name)),
    content: drawRobot(puzzle, name),
  }));
  const any = { value: null, label: t("aim.any"), content: t("robot.any") };
  return robots.length > 1 ? [...robots, any] : robots;
}
