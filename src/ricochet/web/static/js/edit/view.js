// Edit: paint the board, and watch par and the traps follow.

import { placeRobots } from "../board/robots.js";
import { edit } from "../current.js";
import { html } from "../dom.js";
import { clearTerrain } from "../edits.js";
import { bindKeys } from "../keys.js";
import { t } from "../language.js";
import { announce } from "../notices.js";
import { button, choice, group, row } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { scoreboard } from "../parts/score.js";
import { swatch } from "../parts/thumbnail.js";
import { follow, state } from "../store.js";
import { useBrush } from "./brush.js";
import { castControls, historyButtons, mustTurnToggle, sizeAndName } from "./settings.js";
import { mountTraps } from "./traps.js";

const TOOLS = ["blocks", "walls", "stops", "holes", "erase", "move"];
let tool = TOOLS[0];

export function mountEdit(signal) {
  const options = TOOLS.map((value) => ({
    value,
    label: t(`tool.${value}`),
    content: [toolPicture(value), html("span", {}, t(`tool.${value}`))],
  }));
  const tools = choice("tools", t("edit.tools"), options, take);
  function take(chosen) {
    tool = chosen ?? tool;
    tools.show(tool);
    announce(t(`tool.${tool}`));
  }
  tools.show(tool);
  bindKeys({ digit: (index) => take(TOOLS[index]) }, signal);
  useBrush(() => tool, signal);
  follow(["puzzle"], () => placeRobots(state.puzzle.robots), signal);
  const traps = mountTraps(signal);
  const clear = button("clear", t("edit.clear"), () => edit(clearTerrain(state.puzzle)));
  return [
    scoreboard([], traps.figures, signal),
    group(null, tools.element, row(historyButtons(signal), clear)),
    group(t("edit.finisher"), castControls(signal)),
    group(null, sizeAndName(signal), mustTurnToggle(signal), traps.toggle),
  ];
}

const toolPicture = (name) => (name === "erase" || name === "move" ? icon(name) : swatch(name));
