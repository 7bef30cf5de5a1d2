// What each thing on this board does.

import { targetIcon } from "../board/pieces.js";
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { group } from "../parts/controls.js";
import { swatch } from "../parts/thumbnail.js";
import { targetAt } from "../puzzle.js";
import { follow, state } from "../store.js";

export function mountLegend(signal) {
  const list = html("ul.legend");
  const item = (picture, text) => html("li", {}, picture, text);
  const show = () => {
    const { puzzle, table } = state;
    const symbol = table?.symbols[puzzle.targets.indexOf(targetAt(puzzle, puzzle.goal.cell))];
    const present = ["blocks", "walls", "stops", "holes"].filter((kind) => puzzle[kind].length);
    const aim = t(puzzle.must_turn ? "legend.turn" : "legend.goal");
    fill(
      list,
      item(targetIcon(puzzle, puzzle.goal, symbol), aim),
      present.map((kind) => item(swatch(kind), t(`legend.${kind}`))),
    );
  };
  follow(["puzzle", "table"], show, signal);
  return group(null, list);
}
