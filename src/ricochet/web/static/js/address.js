// The address holds the puzzle, the view and the moves played: #play/LINE/0u1l

import { call } from "./api.js";
import { read, show } from "./current.js";
import { namesOf, STEPS } from "./puzzle.js";
import { state, watch } from "./store.js";

// Changes that follow each other this quickly, such as one brush stroke, share a history entry.
const SAME_ENTRY_MS = 400;

// Browsers refuse a page that rewrites its address much more often.
const PAUSE_MS = 110;

let written = { line: null, at: 0 };
let pause = null;

/** Show what the address holds. False if it holds no puzzle. */
export async function readAddress(views) {
  const hash = location.hash;
  endPause();
  const [view, encoded, moves = ""] = hash.slice(1).split("/");
  if (!encoded) return false;
  const { board } = await read(decodeLine(encoded));
  const played = await replay(board.puzzle, moves);
  if (hash !== location.hash) return true;
  written = { line: board.line, at: 0 };
  show(board, { played, view: views.includes(view) ? view : views[0] });
  return true;
}

export function keepAddressFresh() {
  watch(["line", "view", "played"], function write() {
    if (pause !== null || !writeAddress()) return;
    pause = setTimeout(() => {
      endPause();
      write();
    }, PAUSE_MS);
  });
}

function endPause() {
  clearTimeout(pause);
  pause = null;
}

/** False if the address needed no change. */
export function writeAddress() {
  const { line, view, played, puzzle } = state;
  if (!line) return false;
  const names = namesOf(puzzle);
  const moves = played.map((move) => names.indexOf(move.robot) + move.direction[0]).join("");
  const hash = `#${[view, encodeURIComponent(line), moves].filter(Boolean).join("/")}`;
  if (hash === location.hash) return false;
  const now = performance.now();
  const isNew = written.line !== null && line !== written.line;
  const isStroke = view === "edit" && written.at && now - written.at < SAME_ENTRY_MS;
  history[isNew && !isStroke ? "pushState" : "replaceState"](null, "", hash);
  written = { line, at: isNew ? now : written.at };
  return true;
}

function decodeLine(encoded) {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded; // The reader will say what is wrong with it.
  }
}

/** Moves that no longer replay are dropped: the puzzle is what matters. */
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
