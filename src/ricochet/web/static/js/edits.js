// Edits of a format-1 puzzle. Each returns a new puzzle, or the same one if it cannot be made.

import { COLOURS } from "./board/pieces.js";
import { isInside, KINDS, kindAt, namesOf, neighbour, robotAt, sameCell } from "./puzzle.js";

const isFloor = (puzzle, cell) => [undefined, "stops"].includes(kindAt(puzzle, cell));

/** Make a cell one of KINDS, or plain floor for `undefined`. */
export function paint(puzzle, cell, kind) {
  const solid = kind === "blocks" || kind === "holes";
  const taken = robotAt(puzzle.robots, cell) || sameCell(puzzle.goal.cell, cell);
  if (kindAt(puzzle, cell) === kind || (solid && taken)) return puzzle;
  const painted = { ...puzzle };
  for (const each of KINDS) painted[each] = puzzle[each].filter((other) => !sameCell(other, cell));
  if (kind) painted[kind].push(cell);
  if (solid) painted.targets = puzzle.targets.filter((target) => !sameCell(target.cell, cell));
  return painted;
}

/** The wall on one side of a cell, as the format stores it: right of a cell, or below it. */
export function wallAt(puzzle, cell, side) {
  const beyond = neighbour(cell, side);
  if (!isInside(puzzle, cell) || !isInside(puzzle, beyond)) return null;
  if (side === "up") return [...beyond, "down"];
  return side === "left" ? [...beyond, "right"] : [...cell, side];
}

export function wallOn(puzzle, cell, side) {
  const wall = wallAt(puzzle, cell, side);
  return wall && puzzle.walls.find((other) => sameCell(other, wall) && other[2] === wall[2]);
}

export function setWall(puzzle, cell, side, present) {
  const [wall, standing] = [wallAt(puzzle, cell, side), wallOn(puzzle, cell, side)];
  if (!wall || Boolean(standing) === present) return puzzle;
  const walls = present ? [...puzzle.walls, wall] : puzzle.walls.filter((w) => w !== standing);
  return { ...puzzle, walls };
}

export function moveRobot(puzzle, name, cell) {
  if (!isFloor(puzzle, cell) || robotAt(puzzle.robots, cell)) return puzzle;
  return { ...puzzle, robots: { ...puzzle.robots, [name]: cell } };
}

export function moveGoal(puzzle, cell) {
  if (!isFloor(puzzle, cell) || sameCell(puzzle.goal.cell, cell)) return puzzle;
  return { ...puzzle, goal: { ...puzzle.goal, cell } };
}

/** Targets of robots that sit this game out cannot be chosen. */
export const isPlayable = (puzzle, { robot }) =>
  robot === null || Object.hasOwn(puzzle.robots, robot);

export function chooseTarget(puzzle, target) {
  const chosen = sameCell(puzzle.goal.cell, target.cell) && puzzle.goal.robot === target.robot;
  return chosen || !isPlayable(puzzle, target) ? puzzle : { ...puzzle, goal: target };
}

/** The new robot takes the first of `colours` that is free. */
export function addRobot(puzzle, colours = COLOURS) {
  const names = namesOf(puzzle).map((name) => name.toLowerCase());
  const name = colours.find((colour) => !names.includes(colour));
  const cell = nearestFree(puzzle, [0, 0], [puzzle.goal.cell, ...Object.values(puzzle.robots)]);
  return name && cell ? moveRobot(puzzle, name, cell) : puzzle;
}

export function removeRobot(puzzle, name) {
  const robots = Object.fromEntries(Object.entries(puzzle.robots).filter(([n]) => n !== name));
  if (!Object.keys(robots).length) return puzzle;
  const robot = puzzle.goal.robot === name ? Object.keys(robots)[0] : puzzle.goal.robot;
  return { ...puzzle, robots, goal: { ...puzzle.goal, robot } };
}

/** Robots and a goal that fall off the board come back to its nearest free cells. */
export function resize(puzzle, rows, cols) {
  if (rows === puzzle.rows && cols === puzzle.cols) return puzzle;
  const resized = { ...puzzle, rows, cols };
  const fits = (cell) => isInside(resized, cell);
  for (const kind of KINDS) resized[kind] = puzzle[kind].filter(fits);
  resized.walls = puzzle.walls.filter(([row, col, side]) => wallAt(resized, [row, col], side));
  resized.targets = puzzle.targets.filter((target) => fits(target.cell));
  const cells = [puzzle.goal.cell, ...Object.values(puzzle.robots)];
  for (const [index, cell] of cells.entries()) {
    cells[index] = fits(cell) ? cell : nearestFree(resized, cell, cells);
    if (!cells[index]) return puzzle;
  }
  resized.goal = { ...puzzle.goal, cell: cells[0] };
  resized.robots = Object.fromEntries(namesOf(puzzle).map((name, i) => [name, cells[i + 1]]));
  return resized;
}

export const clearTerrain = (puzzle) => ({
  ...puzzle,
  blocks: [],
  stops: [],
  holes: [],
  walls: [],
  targets: [],
});

function nearestFree(puzzle, [fromRow, fromCol], taken) {
  const unfree = new Set([...taken, ...puzzle.blocks, ...puzzle.holes].map(String));
  const distance = ([row, col]) => Math.abs(row - fromRow) + Math.abs(col - fromCol);
  const { rows, cols } = puzzle;
  return Array.from({ length: rows * cols }, (_, at) => [Math.floor(at / cols), at % cols])
    .filter((cell) => !unfree.has(String(cell)))
    .sort((a, b) => distance(a) - distance(b))[0];
}
