// Changing the puzzle on the page, with undo.

import { call, latest } from "./api.js";
import { toast } from "./notices.js";
import { state, update } from "./store.js";

const MAX_UNDO = 200;
// The search for par goes first, and a quick stroke is spelled out only once.
const SPELLING_DELAY_MS = 60;
const nextRequest = latest();
const past = [];
const future = [];

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** Show a board that the server sent. `also` holds other changes to make at the same time. */
export function show(board, also) {
  nextRequest();
  remember();
  update({ ...board, played: [], shelf: null, ...also });
}

/** Read a pasted text or a file. A bad one throws, and leaves the present board alone. */
export async function read(source) {
  const reading = await call("read", source instanceof Blob ? source : new Blob([source]));
  if (reading.warnings.length) toast(reading.warnings.join("\n"));
  return reading;
}

export async function open(source, also) {
  const { board, lines } = await read(source);
  show(board, { shelf: lines.length > 1 ? { lines, index: 0 } : null, ...also });
}

/** Show an edited puzzle at once. Edits that `continue` a stroke are undone with it. */
export function edit(puzzle, { continues = false } = {}) {
  if (puzzle === state.puzzle) return;
  if (!continues) remember();
  // These described the puzzle as it was.
  const { expected, game_id, ...edited } = puzzle;
  const sameTiles = ["walls", "blocks", "targets"].every((k) => edited[k] === state.puzzle[k]);
  restore({ puzzle: edited, line: null, table: sameTiles ? state.table : null });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

function travel(from, to) {
  if (!from.length) return;
  to.push(snapshot());
  restore(from.pop());
}

function snapshot() {
  const { puzzle, line, table } = state;
  return { puzzle, line, table };
}

function remember() {
  if (state.puzzle) past.push(snapshot());
  if (past.length > MAX_UNDO) past.shift();
  future.length = 0;
}

async function restore(board) {
  const signal = nextRequest();
  update({ ...board, played: [] });
  if (board.line) return;
  await new Promise((resolve) => setTimeout(resolve, SPELLING_DELAY_MS));
  const spelled = await call("read", new Blob([JSON.stringify(board.puzzle)]), signal);
  signal.throwIfAborted();
  update({ line: spelled.board.line, table: spelled.board.table });
}
