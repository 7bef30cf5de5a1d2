// Looking things up in a format-1 puzzle. Nothing here knows how a robot moves.

export const STEPS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
export const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };
export const KINDS = ["blocks", "stops", "holes"];
export const MAX_SIDE = 100;
export const MAX_ROBOTS = 8;

export const sameCell = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];

export const namesOf = (puzzle) => Object.keys(puzzle.robots);

export const isLone = (puzzle) => namesOf(puzzle).length === 1;

export const isInside = (puzzle, [row, col]) =>
  row >= 0 && col >= 0 && row < puzzle.rows && col < puzzle.cols;

export const neighbour = ([row, col], direction) => [
  row + STEPS[direction][0],
  col + STEPS[direction][1],
];

export const kindAt = (puzzle, cell) =>
  KINDS.find((kind) => puzzle[kind].some((other) => sameCell(other, cell)));

export const robotAt = (robots, cell) =>
  Object.keys(robots).find((name) => sameCell(robots[name], cell));

export const targetAt = (puzzle, cell) =>
  puzzle.targets.find((target) => sameCell(target.cell, cell));

/** Each robot's cell after a route. */
export function robotsAfter(puzzle, route) {
  const ends = route.map((move) => [move.robot, move.to]);
  return Object.fromEntries([...Object.entries(puzzle.robots), ...ends]);
}

/** A route whose moves also say where they start. */
export function withStarts(puzzle, route) {
  const cells = new Map(Object.entries(puzzle.robots));
  return route.map((move) => {
    const from = cells.get(move.robot);
    cells.set(move.robot, move.to);
    return { ...move, from };
  });
}

/** The direction that a displacement mostly points in. */
export function directionOf(down, right) {
  if (Math.abs(down) > Math.abs(right)) return down > 0 ? "down" : "up";
  return right > 0 ? "right" : "left";
}
