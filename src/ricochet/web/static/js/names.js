// What robots, cells, directions and obstacles are called.

import { later, say } from "./words.js";

const LONGEST_NAME = 24;
const COLORS = new Map([
  ["red", later("red")],
  ["green", later("green")],
  ["blue", later("blue")],
  ["yellow", later("yellow")],
  ["silver", later("silver")],
  ["purple", later("purple")],
  ["orange", later("orange")],
  ["pink", later("pink")],
  ["cyan", later("cyan")],
  ["brown", later("brown")],
  ["lime", later("lime")],
  ["black", later("black")],
]);
const DIRECTIONS = {
  up: later("up"),
  down: later("down"),
  left: later("left"),
  right: later("right"),
};
const REFUSALS = {
  edge: later("The edge is in the way."),
  wall: later("A wall is in the way."),
  block: later("A block is in the way."),
  robot: later("Another robot is in the way."),
  hole: later("It would fall into a hole."),
  fall: later("It would fall off the board."),
  mirror: later("It would end on a mirror."),
  endless: later("It would slide for ever."),
  loop: later("It would end where it began."),
};

export const COLOR_NAMES = [...COLORS.keys()];

export const THINGS = {
  blocks: later("Block"),
  walls: later("Wall"),
  stops: later("Stop cell"),
  holes: later("Hole"),
  mirrors: later("Mirror"),
  teleports: later("Teleport"),
  goals: later("Goal"),
};

export const EDGES = {
  wall: later("Wall"),
  fall: later("Fall"),
  wrap: later("Wrap"),
};

/** Robots named after a colour are translated. Any other name is the author's own. */
export const robotName = (name) => (COLORS.has(name) ? say(COLORS.get(name)) : shorten(name));

const shorten = (name) =>
  [...name].length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 1).join("")}…` : name;

export const robotLabel = (name) => say("{name} robot", { name: robotName(name) });

export const directionName = (direction) => say(DIRECTIONS[direction]);

export const cellName = ([row, col]) => `[${row},\u00a0${col}]`;

export const spokenCell = ([row, col]) => say("row {row}, column {col}", { row, col });

/** Why a slide is no move. */
export const refusalOf = ({ stopper, is_loop }) => say(is_loop ? REFUSALS.loop : REFUSALS[stopper]);

export const describeMove = ({ robot, direction, to }) =>
  say("{robot} {direction} to {cell}", {
    robot: robotName(robot),
    direction: directionName(direction),
    cell: spokenCell(to),
  });
