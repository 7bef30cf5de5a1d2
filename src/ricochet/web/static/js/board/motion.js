// Animations. They only lead the eye from one drawing to the next, and hold no state.

import { animate, byId } from "../dom.js";
import { STEPS } from "../puzzle.js";
import { reveal } from "./fit.js";

const CONFETTI = 36;
const CONFETTI_COLORS = ["#f0564a", "#2fb872", "#4a8df8", "#f8c22e"];
const CHEER_DELAY_MS = 300;

let previous = null;

const figureOf = (name) =>
  [...document.querySelectorAll("#board .figure")].find(({ dataset }) => dataset.name === name);

/** When a frame has one move more or less than the last, that robot glides along its track. */
export function moveFigures(frame) {
  const before = previous;
  previous = frame;
  if (frame.puzzle !== before?.puzzle) return;
  const gained = frame.moves.length - before.moves.length;
  if (gained === 1) glide(frame.moves.at(-1).robot, frame.moves.at(-1).track, "normal");
  if (gained === -1) glide(before.moves.at(-1).robot, before.moves.at(-1).track, "reverse");
}

/** A track is strokes of points. The robot bends within a stroke, and jumps between two. */
function glide(name, track, direction) {
  let length = 0;
  const stages = track.flatMap((stroke) =>
    stroke.map(([row, col], index) => {
      const [fromRow, fromCol] = stroke[index - 1] ?? [row, col];
      length += Math.abs(row - fromRow) + Math.abs(col - fromCol);
      return { translate: `${col * 100}% ${row * 100}%`, length };
    }),
  );
  const keyframes = stages.map((stage) => ({
    translate: stage.translate,
    offset: length ? stage.length / length : null,
  }));
  // Each bend and jump gets a moment of its own, so that the eye can follow.
  const duration = Math.min(900, 60 + 70 * Math.sqrt(length) + 90 * (stages.length - 2));
  const figure = figureOf(name);
  for (const running of figure.getAnimations()) running.cancel();
  animate(figure, keyframes, { duration, direction, easing: "cubic-bezier(.4, 0, .8, .8)" });
  if (direction === "normal") {
    const arrow = document.querySelector("#board .trail .arrows > :last-child");
    if (arrow) animate(arrow, { opacity: [0, 0.2, 1] }, { duration });
  }
  reveal(figure.dataset.cell.split(",").map(Number));
}

/** A robot that cannot go strains against what stops it. */
export function bump(name, direction) {
  const [down, right] = STEPS[direction];
  const translate = ["0 0", `${right * 14}% ${down * 14}%`, "0 0"];
  const figure = figureOf(name);
  if (figure) animate(figure.firstChild, { translate }, { duration: 160 });
}

export function celebrate({ to: [row, col] }) {
  const layer = byId("board")?.querySelector(".confetti");
  for (let index = 0; layer && index < CONFETTI; index++) {
    const bit = document.createElement("i");
    bit.style.cssText = `--row: ${row}; --col: ${col}; background: ${CONFETTI_COLORS[index % 4]}`;
    layer.append(bit);
    const [angle, reach] = [(index / CONFETTI) * 2 * Math.PI, 60 + Math.random() * 90];
    const flight = {
      translate: ["0 0", `${Math.cos(angle) * reach}px ${Math.sin(angle) * reach}px`],
      rotate: ["0turn", `${Math.random() * 2 - 1}turn`],
      opacity: [1, 1, 1, 0],
    };
    const timing = { duration: 950, delay: CHEER_DELAY_MS, easing: "cubic-bezier(.1,.7,.3,1)" };
    animate(bit, flight, timing);
    setTimeout(() => bit.remove(), timing.duration + timing.delay);
  }
}
