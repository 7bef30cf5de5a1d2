// The one history: moves, edits, rounds and opened puzzles are all steps of it.

import { FLEETING, game, state, update } from "./state.js";

const MAX_STEPS = 1000;

// What ties the steps of one brush stroke, or of one typed name, together.
let openStroke = null;

export const withGame = (changes, work = state.work) => ({
  ...work,
  games: { ...work.games, [work.index]: { ...work.games[work.index], ...changes } },
});

/** Take a step that Undo can take back. Steps with the same `stroke` go back together. */
export function commit(work, stroke = null) {
  const continues = !state.work || (stroke !== null && stroke === openStroke);
  openStroke = stroke;
  update({
    ...FLEETING,
    past: continues ? state.past : [...state.past, state.work].slice(-MAX_STEPS),
    future: [],
    work,
  });
}

/** Change what is looked at, such as a hint or a step of the answer. That is no step of its own. */
export const amend = (changes) => update({ work: withGame(changes) });

/** Change the puzzle. An edit that changes nothing leaves the history, and so Redo, alone. */
export function edit(puzzle, { stroke, ...changes } = {}) {
  if (JSON.stringify(puzzle) === JSON.stringify(game().puzzle)) return;
  const { expected, game_id, ...edited } = puzzle; // These described the puzzle as it was.
  const afresh = { played: "", hints: 0, answer: null, lesson: 0, won: false, maps: null };
  commit(withGame({ puzzle: edited, ...afresh, ...changes }), stroke);
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

/** Only Play shows the moves, so elsewhere a step that only moved is passed over. */
function travel(from, to) {
  const { puzzle, taken } = game();
  const looksTheSame = () =>
    state.view !== "play" && game().puzzle === puzzle && String(game().taken) === String(taken);
  openStroke = null;
  while (state[from].length) {
    const [rest, work] = [state[from].slice(0, -1), state[from].at(-1)];
    update({ ...FLEETING, [from]: rest, [to]: [...state[to], state.work], work });
    if (!looksTheSame()) return;
  }
}
