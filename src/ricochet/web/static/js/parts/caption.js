// The line above the board: the puzzle's name and rules, and a way through a paste of several.

import { isZoomed, toggleZoom } from "../board/board.js";
import { open } from "../current.js";
import { byId, fill, html } from "../dom.js";
import { EXAMPLES } from "../examples.js";
import { cellName, robotName, t } from "../language.js";
import { isLone, namesOf } from "../puzzle.js";
import { follow, state } from "../store.js";
import { enable, iconButton } from "./controls.js";

export function mountCaption(signal) {
  const title = html("h1");
  const facts = html("p.facts");
  const zoom = iconButton("zoom", t("zoom"), () => {
    toggleZoom();
    zoom.ariaPressed = String(isZoomed());
  });
  zoom.classList.add("zoom");
  fill(byId("caption"), title, facts, shelf(signal), zoom);
  let shown;
  const show = () => {
    const { puzzle } = state;
    const name = puzzle.name ?? exampleName() ?? puzzle.game_id ?? t("untitled");
    const size = `${puzzle.rows} × ${puzzle.cols}`;
    const rules = [size, aim(puzzle), puzzle.must_turn && t("mustTurn")];
    byId("board").ariaLabel = describeBoard(puzzle);
    if (shown === JSON.stringify([name, rules])) return;
    shown = JSON.stringify([name, rules]);
    title.textContent = name;
    document.title = `${name} · Ricochet`;
    fill(
      facts,
      rules.map((rule) => rule && html("span", {}, rule)),
    );
  };
  follow(["puzzle", "line"], show, signal);
}

function exampleName() {
  const name = Object.keys(EXAMPLES).find((key) => EXAMPLES[key] === state.line);
  return name && t(`example.${name}`);
}

function aim(puzzle) {
  if (isLone(puzzle)) return null;
  return puzzle.goal.robot === null ? t("aim.any") : t("aim.robot", robotName(puzzle.goal.robot));
}

function describeBoard(puzzle) {
  const robots = namesOf(puzzle).map(
    (name) => `${t("robot.named", robotName(name))} ${cellName(puzzle.robots[name])}`,
  );
  const goal = `${t("goal")} ${cellName(puzzle.goal.cell)}`;
  return [t("board", puzzle.rows, puzzle.cols), goal, ...robots].join(", ");
}

function shelf(signal) {
  const turn = (step) => () => {
    const { lines, index } = state.shelf;
    open(lines[index + step], { shelf: { lines, index: index + step } });
  };
  const previous = iconButton("left", t("shelf.previous"), turn(-1));
  const next = iconButton("right", t("shelf.next"), turn(1));
  const place = html("span");
  const element = html("div.pager", {}, previous, place, next);
  const show = () => {
    element.hidden = !state.shelf;
    if (!state.shelf) return;
    const { lines, index } = state.shelf;
    place.textContent = `${index + 1} / ${lines.length}`;
    enable(previous, index > 0);
    enable(next, index < lines.length - 1);
  };
  follow(["shelf"], show, signal);
  return element;
}
