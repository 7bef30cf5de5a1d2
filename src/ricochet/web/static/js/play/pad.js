// On-screen controls for playing: a picker of robots and four arrows.

import { drawRobot } from "../board/pieces.js";
import { fill, html } from "../dom.js";
import { robotName, t } from "../language.js";
import { choice, iconButton } from "../parts/controls.js";
import { isLone, namesOf, STEPS } from "../puzzle.js";
import { follow, state } from "../store.js";

export function mountPad(game, signal) {
  const slot = html("div.cast");
  const arrows = Object.keys(STEPS).map((direction) =>
    iconButton(direction, t(`go.${direction}`), () => game.move(direction), `square.${direction}`),
  );
  let picker;
  const recast = () => {
    const { puzzle } = state;
    const options = namesOf(puzzle).map((name, index) => ({
      value: name,
      label: t("robot.named", robotName(name)),
      content: [drawRobot(puzzle, name), html("kbd", {}, index + 1)],
    }));
    picker = choice("robot-picker", t("robots"), options, game.select);
    picker.show(game.selected);
    slot.hidden = isLone(puzzle);
    fill(slot, picker.element);
  };
  follow(["puzzle"], recast, signal);
  return {
    picker: slot,
    arrows: html("div.arrows", {}, arrows),
    refresh: () => picker.show(game.selected),
  };
}
