// Keeping a route's arrows and their numbers off each other.

import { STEPS } from "../puzzle.js";

// Moves keep to the right, so that there and back do not overlap. Distances are in cells.
const LANES = [0.1, 0.26, 0.42];
const BADGE_PLACES = [0, -0.9, 0.9, -1.8, 1.8, -0.45, 0.45];
const BADGE_ROOM = 0.7;

/** Give each move a `lane` and a `badge` point. Later moves never shift earlier ones. */
export function arrange(moves) {
  const arranged = [];
  for (const move of moves) {
    const taken = arranged.filter((other) => overlap(move, other)).map(({ lane }) => lane);
    const lane = LANES.find((each) => !taken.includes(each)) ?? LANES[0];
    const places = badgePlaces(move, lane);
    const isClear = ([y, x]) =>
      arranged.every(({ badge }) => Math.hypot(badge[0] - y, badge[1] - x) > BADGE_ROOM);
    arranged.push({ ...move, lane, badge: places.find(isClear) ?? places[0] });
  }
  return arranged;
}

export const cellsApart = (from, to) => Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);

function overlap(a, b) {
  const [down, right] = STEPS[a.direction];
  const along = ([row, col]) => row * down + col * right;
  const across = ([row, col]) => (down ? col : row);
  const sameLine = a.direction === b.direction && across(a.from) === across(b.from);
  return sameLine && along(a.from) < along(b.to) && along(b.from) < along(a.to);
}

/** Points on a move's arrow, from its middle outward. */
function badgePlaces({ from, to, direction }, lane) {
  const [down, right] = STEPS[direction];
  const half = cellsApart(from, to) / 2;
  return BADGE_PLACES.filter((shift) => Math.abs(shift) <= half - 0.5).map((shift) => {
    const along = half - 0.12 + shift;
    return [
      from[0] + 0.5 + down * along + right * lane,
      from[1] + 0.5 + right * along - down * lane,
    ];
  });
}
