// The address is drawn from the state, as #play/LINE/0u1l. One that the user brings is opened.

import { openLink } from "../opening.js";
import { lineOf } from "../server/questions.js";
import { commit, withGame } from "./history.js";
import { game, redraw, setView, state, update } from "./state.js";

// Edits that follow each other this quickly share an entry of the browser's history.
const SAME_ENTRY_MS = 400;
// Browsers refuse a page that rewrites its address much more often.
const PAUSE_MS = 110;

let editedAt = -Infinity;
let isPaused = false;
let isReading = false;

/** Follow an address that the page did not write: a link, or the browser's Back and Forward. */
export async function readAddress() {
  const { hash } = location;
  if (hash === state.address) return;
  isReading = true;
  try {
    const steps = [...state.past, state.work, ...state.future];
    const known = history.state?.hash === hash && steps.find((s) => s?.step === history.state.step);
    if (known) revisit(known, history.state);
    else if (hash.includes("/")) await openLink(hash);
  } finally {
    isReading = false;
    update({ address: hash });
  }
}

/** Going back is itself a step, and leaves the pack's other games as they are now. */
function revisit(work, { index, view }) {
  const samePack = work.pack === state.work.pack;
  commit(samePack ? withGame(work.games[index], { ...state.work, index }) : { ...work, index });
  setView(view);
}

export function writeAddress() {
  const line = lineOf(game());
  if (!line || isPaused || isReading || location.hash !== state.address) return;
  const { view, work } = state;
  const hash = `#${[view, line, game().played].filter(Boolean).join("/")}`;
  const entry = { hash, view, step: work.step, index: work.index };
  if (JSON.stringify(entry) === JSON.stringify(history.state)) return;
  const isNewPuzzle = history.state !== null && line !== state.address.split("/")[1];
  const isStroke = view === "edit" && performance.now() - editedAt < SAME_ENTRY_MS;
  history[isNewPuzzle && !isStroke ? "pushState" : "replaceState"](entry, "", hash);
  if (isNewPuzzle && view === "edit") editedAt = performance.now();
  state.address = hash;
  isPaused = true;
  setTimeout(() => {
    isPaused = false;
    redraw();
  }, PAUSE_MS);
}
