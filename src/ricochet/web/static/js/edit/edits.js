// Edits of a puzzle. Each returns a new puzzle, or the same one if it cannot be made.

import { COLOR_NAMES } from "../names.js";
import {
  isInside,
  KINDS,
  kindAt,
  namesOf,
  neighbour,
  robotAt,
  STEPS,
  sameCell,
  thingAt,
  touches,
} from "../puzzle.js";

// A printed tile keeps the colours of its mirrors, whoever plays.
const GAME_COLORS = COLOR_NAMES.slice(0, 5);

const without = (things, cell) => things.filter((thing) => !sameCell(thing.cell, cell));

const canRestOn = (puzzle, cell) =>
  [undefined, "stops"].includes(kindAt(puzzle, cell)) && !thingAt(puzzle.mirrors, cell);

/** No paint ever covers a robot, a goal or a target. */
const holdsPiece = (puzzle, cell) =>
  robotAt(puzzle.robots, cell) !== undefined || thingAt([...puzzle.goals, ...puzzle.targets], cell);

/** Make a cell one of KINDS, or plain floor for `undefined`. */
export function paint(puzzle, cell, kind) {
  const covers = kind === "blocks" || kind === "holes";
  const isTeleport = puzzle.teleports.some((teleport) => touches(teleport, cell));
  const isTaken = (covers && holdsPiece(puzzle, cell)) || (kind === "blocks" && isTeleport);
  if (kindAt(puzzle, cell) === kind || isTaken || thingAt(puzzle.mirrors, cell)) return puzzle;
  const painted = { ...puzzle };
  for (const each of KINDS) painted[each] = puzzle[each].filter((other) => !sameCell(other, cell));
  if (kind) painted[kind].push(cell);
  return painted;
}

/** Take all the terrain off a cell. */
export function erase(puzzle, cell) {
  const unwalled = Object.keys(STEPS).reduce(
    (rest, side) => setWall(rest, cell, side, false),
    puzzle,
  );
  const bare = paint(removeTeleports(unwalled, cell), cell, undefined);
  return { ...bare, mirrors: without(puzzle.mirrors, cell) };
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

/** No mirror becomes "/", that becomes "\", and that goes. One of another colour is recoloured. */
export function turnMirror(puzzle, cell, passes) {
  if (holdsPiece(puzzle, cell) || kindAt(puzzle, cell)) return puzzle;
  const old = thingAt(puzzle.mirrors, cell);
  let slant = "/";
  if (old) slant = (old.passes ?? null) === passes ? old.slant === "/" && "\\" : old.slant;
  const mirrors = without(puzzle.mirrors, cell);
  return { ...puzzle, mirrors: slant ? [...mirrors, { cell, slant, passes }] : mirrors };
}

export function addTeleport(puzzle, from, to, isTwoWay) {
  const added = isTwoWay
    ? [
        { from, to },
        { from: to, to: from },
      ]
    : [{ from, to }];
  const isBlocked = [from, to].some((cell) => kindAt(puzzle, cell) === "blocks");
  const clashes = added.some((each) =>
    puzzle.teleports.some((old) => sameCell(old.from, each.from)),
  );
  if (sameCell(from, to) || isBlocked || clashes) return puzzle;
  return { ...puzzle, teleports: [...puzzle.teleports, ...added] };
}

export const removeTeleports = (puzzle, cell) => ({
  ...puzzle,
  teleports: puzzle.teleports.filter((teleport) => !touches(teleport, cell)),
});

export function moveRobot(puzzle, name, cell) {
  if (!canRestOn(puzzle, cell) || robotAt(puzzle.robots, cell) !== undefined) return puzzle;
  return { ...puzzle, robots: { ...puzzle.robots, [name]: cell } };
}

/** `need` is left out when all are needed, so that it stays so as goals come and go. */
export const withGoals = (puzzle, goals, need = puzzle.need) => ({
  ...puzzle,
  goals,
  need: need < goals.length ? need : undefined,
});

export function moveGoal(puzzle, index, cell) {
  if (!canRestOn(puzzle, cell) || thingAt(puzzle.goals, cell)) return puzzle;
  return withGoals(puzzle, puzzle.goals.with(index, { ...puzzle.goals[index], cell }));
}

/** Add a goal for `robot`, give it the one that is there, or take away its own but for the last. */
export function toggleGoal(puzzle, cell, robot) {
  const { goals } = puzzle;
  const old = thingAt(goals, cell);
  if (!old)
    return canRestOn(puzzle, cell) ? withGoals(puzzle, [...goals, { cell, robot }]) : puzzle;
  const isOthers = old.robot !== robot && namesOf(puzzle).length > 1;
  if (isOthers) return withGoals(puzzle, goals.with(goals.indexOf(old), { cell, robot }));
  return goals.length > 1 ? withGoals(puzzle, without(goals, cell)) : puzzle;
}

/** A goal catches if it lies on a stop cell. */
export const setCatching = (puzzle, catches) =>
  puzzle.goals.reduce((rest, { cell }) => paint(rest, cell, catches ? "stops" : undefined), puzzle);

/** The new robot takes the first of `names` that is free. */
export function addRobot(puzzle, names = COLOR_NAMES) {
  const taken = namesOf(puzzle).map((name) => name.toLowerCase());
  const name = names.find((each) => !taken.includes(each));
  const cell = nearestFree(puzzle, [0, 0], cellsOfPieces(puzzle));
  return name && cell ? moveRobot(puzzle, name, cell) : puzzle;
}

export function removeRobot(puzzle, name) {
  const robots = Object.fromEntries(Object.entries(puzzle.robots).filter(([n]) => n !== name));
  const [heir] = Object.keys(robots);
  if (heir === undefined) return puzzle;
  const losesColor = ({ passes }) => passes === name && !GAME_COLORS.includes(name);
  return {
    ...puzzle,
    robots,
    goals: puzzle.goals.map((goal) => (goal.robot === name ? { ...goal, robot: heir } : goal)),
    mirrors: puzzle.mirrors.map((each) => (losesColor(each) ? { ...each, passes: null } : each)),
  };
}

/** Robots and goals that fall off the board come back to its nearest free cells. */
export function resize(puzzle, rows, cols) {
  const resized = { ...puzzle, rows, cols };
  const fits = (cell) => isInside(resized, cell);
  for (const kind of KINDS) resized[kind] = puzzle[kind].filter(fits);
  for (const kind of ["targets", "mirrors"])
    resized[kind] = puzzle[kind].filter(({ cell }) => fits(cell));
  resized.walls = puzzle.walls.filter(([row, col, side]) => wallAt(resized, [row, col], side));
  resized.teleports = puzzle.teleports.filter(({ from, to }) => fits(from) && fits(to));
  const cells = cellsOfPieces(puzzle);
  for (const [index, cell] of cells.entries()) {
    cells[index] = fits(cell) ? cell : nearestFree(resized, cell, cells);
    if (!cells[index]) return puzzle;
  }
  resized.goals = puzzle.goals.map((goal) => ({ ...goal, cell: cells.shift() }));
  resized.robots = Object.fromEntries(namesOf(puzzle).map((name) => [name, cells.shift()]));
  return resized;
}

const TERRAIN = [...KINDS, "walls", "mirrors", "teleports", "targets"];

export const countTerrain = (puzzle) => TERRAIN.reduce((sum, kind) => sum + puzzle[kind].length, 0);

export const clearTerrain = (puzzle) => ({
  ...puzzle,
  ...Object.fromEntries(TERRAIN.map((kind) => [kind, []])),
});

const cellsOfPieces = ({ goals, robots }) => [
  ...goals.map(({ cell }) => cell),
  ...Object.values(robots),
];

function nearestFree(puzzle, [fromRow, fromCol], taken) {
  const { rows, cols, blocks, holes, mirrors } = puzzle;
  const unfree = new Set(
    [...taken, ...blocks, ...holes, ...mirrors.map(({ cell }) => cell)].map(String),
  );
  const distance = ([row, col]) => Math.abs(row - fromRow) + Math.abs(col - fromCol);
  return Array.from({ length: rows * cols }, (_, at) => [Math.floor(at / cols), at % cols])
    .filter((cell) => !unfree.has(String(cell)))
    .sort((a, b) => distance(a) - distance(b))[0];
}
