// What the whole page shares. Values are replaced, never changed in place.

export const state = {
  view: "play",
  puzzle: null, // A format-1 object.
  line: null, // Its one-line form; null while the server has yet to spell out an edit.
  table: null, // For a board of standard tiles: {tiles, symbols}.
  played: [], // The player's moves, as {robot, direction, to}.
  par: null, // The search of the puzzle: see outcome.js.
  shelf: null, // After a paste of several puzzles: {lines, index}.
};

const watchers = new Set();
const untold = [];

/** If a watcher makes a change of its own, that is told once all have heard of this one. */
export function update(changes) {
  untold.push(Object.keys(changes).filter((key) => state[key] !== changes[key]));
  Object.assign(state, changes);
  if (untold.length > 1) return;
  try {
    for (const changed of untold) tell(changed);
  } finally {
    untold.length = 0;
  }
}

function tell(changed) {
  for (const watcher of [...watchers]) {
    if (watchers.has(watcher) && watcher.keys.some((key) => changed.includes(key))) watcher.react();
  }
}

/** Call `react` whenever one of `keys` changes, until `signal` aborts. */
export function watch(keys, react, signal) {
  const watcher = { keys, react };
  watchers.add(watcher);
  signal?.addEventListener("abort", () => watchers.delete(watcher));
}

/** Like `watch`, and call `react` now too. */
export function follow(keys, react, signal) {
  watch(keys, react, signal);
  react();
}
