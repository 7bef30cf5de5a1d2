// The robots on the board, and how they slide.

import { animate, fill, html } from "../dom.js";
import { directionOf, namesOf, STEPS, sameCell } from "../puzzle.js";
import { state } from "../store.js";
import { layers, reveal } from "./board.js";
import { cellsApart } from "./lanes.js";
import { colourOf, drawRobot } from "./pieces.js";

const SLIDE_EASING = "cubic-bezier(.4, 0, .8, .8)";
let cast = "";
let figures = new Map();

const translation = ([row, col]) => `translate(${col * 100}%, ${row * 100}%)`;

export function slideTiming(from, to) {
  const cells = cellsApart(from, to);
  return { duration: Math.min(420, 60 + 70 * Math.sqrt(cells)), easing: SLIDE_EASING };
}

/** Stand each robot on its cell. With `slide`, those that moved in a line slide there. */
export function placeRobots(cells, { selected, slide = false } = {}) {
  recast();
  for (const [name, figure] of figures) {
    const [from, to] = [figure.cell, cells[name]];
    figure.element.classList.toggle("selected", name === selected && figures.size > 1);
    if (sameCell(from, to)) continue;
    for (const running of figure.element.getAnimations({ subtree: true })) running.cancel();
    reveal(to);
    figure.cell = to;
    figure.element.dataset.cell = to;
    figure.element.style.transform = translation(to);
    if (slide && from && (from[0] === to[0] || from[1] === to[1])) glide(figure, from, to);
  }
}

/** A robot that cannot go strains against what stops it. */
export function bump(name, direction) {
  const [down, right] = STEPS[direction];
  const translate = ["0 0", `${right * 14}% ${down * 14}%`, "0 0"];
  animate(figures.get(name).element.firstChild, { translate }, { duration: 160 });
}

export function cheer(name, delay) {
  const translate = ["0 0", "0 -32%", "0 0", "0 -14%", "0 0"];
  animate(figures.get(name).element.firstChild, { translate }, { duration: 620, delay });
}

function glide({ element }, from, to) {
  const timing = slideTiming(from, to);
  const [down, right] = STEPS[directionOf(to[0] - from[0], to[1] - from[1])];
  animate(element, { transform: [translation(from), translation(to)] }, timing);
  const squash = {
    scale: ["1", right ? ".8 1.1" : "1.1 .8", "1"],
    translate: ["0 0", `${right * 12}% ${down * 12}%`, "0 0"],
  };
  animate(element.firstChild, squash, { duration: 170, delay: timing.duration });
  element.style.setProperty("--gaze", `${right * 5}px ${down * 4}px`);
}

function recast() {
  const names = namesOf(state.puzzle);
  if (JSON.stringify(names) === cast) return;
  cast = JSON.stringify(names);
  const figureOf = (name) =>
    html(
      `div.figure.${colourOf(state.puzzle, name)}`,
      { "data-name": name },
      drawRobot(state.puzzle, name),
    );
  figures = new Map(names.map((name) => [name, { element: figureOf(name), cell: null }]));
  fill(
    layers.robots,
    [...figures.values()].map((figure) => figure.element),
  );
}
