// The address holds the view, the puzzle and the moves played: #play/LINE/0u1l

import { call } from "./api.js";
import { read, show } from "./current.js";
import { namesOf, STEPS } from "./puzzle.js";
import { state, watch } from "./store.js";

// Edits that follow each other this quickly, such as one brush stroke, share a history entry.
const SAME_ENTRY_MS = 400;
// Browsers refuse a page that rewrites its address much more often.
const PAUSE_MS = 110;

// The address as last read or written. Any other is the user's, and waits to be read.
let known = { hash: null, line: null, editedAt: -Infinity };
let pause = null;

/** Show what the address holds. False if it holds no puzzle. */
export async function readAddress(views) {
  const { hash } = location;
  const [view, encoded, moves = ""] = hash.slice(1).split("/");
  try {
    if (!encoded) return false;
    const { board } = await read(decodeLine(encoded));
    const played = await replay(board.puzzle, moves);
    if (hash !== location.hash) return true;
    known = { hash, line: board.line, editedAt: -Infinity };
    show(board, { played, view: views.includes(view) ? view : views[0] });
    return true;
  } finally {
    if (hash === location.hash) known.hash = hash;
    writeAddress();
  }
}

export function keepAddressFresh() {
  watch(["line", "view", "played"], writeAddress);
}

function writeAddress() {
  const { line, view, played, puzzle } = state;
  if (!line || pause !== null || location.hash !== known.hash) return;
  const names = namesOf(puzzle);
  const moves = played.map((move) => names.indexOf(move.robot) + move.direction[0]).join("");
  const hash = `#${[view, line, moves].filter(Boolean).join("/")}`;
  if (hash === known.hash) return;
  const now = performance.now();
  const isNew = known.line !== null && line !== known.line;
  const isStroke = view === "edit" && now - known.editedAt < SAME_ENTRY_MS;
  history[isNew && !isStroke ? "pushState" : "replaceState"](null, "", hash);
  known = { hash, line, editedAt: isNew && view === "edit" ? now : known.editedAt };
  pause = setTimeout(() => {
    pause = null;
    writeAddress();
  }, PAUSE_MS);
}

function decodeLine(encoded) {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded; // The reader will say what is wrong with it.
  }
}

/** Moves that do not replay are dropped: the puzzle is what matters. */
async function replay(puzzle, moves) {
  const names = namesOf(puzzle);
  const played = [...moves.matchAll(/(\d)([udlr])/g)].map(([, robot, initial]) => ({
    robot: names[robot],
    direction: Object.keys(STEPS).find((direction) => direction[0] === initial),
  }));
  if (!played.length) return [];
  return call("play", { puzzle, played }).then(
    (position) => position.route,
    () => [],
  );
}
