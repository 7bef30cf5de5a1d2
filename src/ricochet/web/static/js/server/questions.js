// What the page asks about the present game.

import { routeOf } from "../puzzle.js";
import { game, redraw, state } from "../state/state.js";
import { ask, askSearch, recall } from "./replies.js";

const nameless = new WeakMap();
const NO_SCENE = { rows: 1, cols: 1, layers: {}, robots: [], targets: [], moves: [] };
let lastShown = { scene: NO_SCENE, table: null, slides: [] };

/** The puzzle without its name, so that typing one starts no search. */
export function rulesOf(puzzle = game().puzzle) {
  if (!nameless.has(puzzle)) nameless.set(puzzle, { ...puzzle, name: undefined });
  return nameless.get(puzzle);
}

const showRequest = (puzzle, route) => ({ puzzle, played: routeOf(puzzle, route) });

/** The scene after a spelled route, and the slides from there. */
export function position(route = game().played, puzzle = game().puzzle) {
  const reply = ask("show", showRequest(puzzle, route));
  if (reply.value && state.work && puzzle === game().puzzle && puzzle !== lastShown.puzzle) {
    lastShown = { ...reply.value, puzzle };
    redraw(); // Part of this drawing may have used the one before.
  }
  return reply;
}

/** The last position that came, for what may lag a moment behind: looks, tiles and symbols. */
export const shown = () => lastShown;

/** Null until the server has spelled the puzzle out. */
export const spelledOut = ({ puzzle }) => (lastShown.puzzle === puzzle ? lastShown.line : null);

const solveRequest = (played) => showRequest(rulesOf(), played);

/** A shortest route from the position after `played`. */
export const outlook = (played = game().played) => askSearch("solve", solveRequest(played));

export const knownOutlook = (played = game().played) => recall("solve", solveRequest(played));

export const par = () => outlook("");

export const hasRoute = (reply) => reply?.value?.status === "solved";

/** In the puzzle's own unit, moves or cells. */
export const costOf = ({ cost, moves }) => cost ?? moves;

export const icons = () => ask("icons").value?.icons ?? {};
