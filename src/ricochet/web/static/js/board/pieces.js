// How robots and targets look. Robots differ by their letter and their trail as well as by colour.

import { svg } from "../dom.js";
import { isLone, namesOf, sameCell } from "../puzzle.js";

export const COLOURS = ["red", "green", "blue", "yellow", "silver", "purple", "orange", "pink"];

const SYMBOLS = {
  circle: "M-20 0a20 20 0 1 0 40 0a20 20 0 1 0-40 0",
  triangle: "M0-20 21 16H-21z",
  square: "M-17-17h34v34h-34z",
  hexagon: "M-22 0-11-19h22L22 0 11 19h-22z",
  vortex: "M0 0a4 4 0 0 1 8 0 9 9 0 0 1-18 0 14 14 0 0 1 28 0 19 19 0 0 1-38 0",
  star: "M0-23 7-8 23-6 11 5 14 21 0 13-14 21-11 5-23-6-7-8z",
};

/** A robot named after a colour has it, and the others share out the rest. `null` is any robot. */
export function colourOf(puzzle, name) {
  if (name === null) return "any";
  if (COLOURS.includes(name.toLowerCase())) return name.toLowerCase();
  const names = namesOf(puzzle).map((other) => other.toLowerCase());
  const others = names.filter((other) => !COLOURS.includes(other));
  const spare = COLOURS.filter((colour) => !names.includes(colour));
  return spare[others.indexOf(name.toLowerCase())] ?? "silver";
}

/** A robot's initial or, where two robots share one, its number. */
export function letterOf(puzzle, name) {
  const initial = (text) => [...text][0].toUpperCase();
  const names = namesOf(puzzle);
  const alike = names.filter((other) => initial(other) === initial(name));
  return alike.length > 1 && names.includes(name) ? `${names.indexOf(name) + 1}` : initial(name);
}

export function drawRobot(puzzle, name) {
  const eye = (x) => svg("rect", { x, y: 43, width: 10, height: 17, rx: 5 });
  const face = isLone(puzzle)
    ? svg("g.eyes", {}, eye(34), eye(56))
    : svg("text", { x: 50, y: 53 }, letterOf(puzzle, name));
  return svg(
    `svg.robot.${colourOf(puzzle, name)}`,
    { viewBox: "0 0 100 100", "aria-hidden": true },
    svg("rect.outline", { x: 12, y: 18, width: 76, height: 73, rx: 25 }),
    svg("ellipse.shadow", { cx: 50, cy: 89, rx: 35, ry: 8 }),
    svg("path.trim", { d: "M50 20V9M10 47v13M90 47v13" }),
    svg("circle.shell", { cx: 50, cy: 8, r: 6.5 }),
    svg("rect.underside", { x: 12, y: 22, width: 76, height: 69, rx: 25 }),
    svg("rect.shell", { x: 12, y: 18, width: 76, height: 65, rx: 25 }),
    svg("rect.visor", { x: 23, y: 31, width: 54, height: 42, rx: 17 }),
    face,
  );
}

/** A target in a box from -50 to 50. Where it matters, a letter names its robot. */
function drawTarget(puzzle, { robot }, symbol) {
  const lone = isLone(puzzle);
  const letter = !lone && robot !== null && letterOf(puzzle, robot);
  const shape = symbol ?? (letter ? "circle" : "star");
  return svg(
    `g.target.${lone ? "lone" : colourOf(puzzle, robot)}`,
    {},
    svg("rect.halo", { x: -45, y: -45, width: 90, height: 90, rx: 22 }),
    svg("rect.plate", { x: -38, y: -38, width: 76, height: 76, rx: 16 }),
    svg(`path.symbol.${shape}`, { d: SYMBOLS[shape], transform: "scale(1.2)" }),
    letter && svg("text", { y: shape === "triangle" ? 6 : 1 }, letter),
  );
}

export const targetIcon = (...target) =>
  svg("svg.target-icon", { viewBox: "-44 -44 88 88", "aria-hidden": true }, drawTarget(...target));

/** Every target in its cell, with the goal picked out. `symbols` go with `puzzle.targets`. */
export function drawTargets(puzzle, symbols = []) {
  const { goal, targets } = puzzle;
  const place = (className, target, symbol) => {
    const [row, col] = target.cell;
    const transform = `translate(${col + 0.5} ${row + 0.5}) scale(.01)`;
    return svg(`g.${className}`, { transform }, drawTarget(puzzle, target, symbol));
  };
  const chosen = targets.findIndex((target) => sameCell(target.cell, goal?.cell));
  return [
    targets.map((target, index) => index !== chosen && place("idle", target, symbols[index])),
    goal && place("goal", goal, symbols[chosen]),
  ];
}
