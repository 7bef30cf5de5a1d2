// The address is drawn from the state, as #play/LINE/0u1l. One that the user brings is opened.

import { inTurn } from "../actions.js";
import { openLink } from "../opening.js";
import { spelledOut } from "../server/questions.js";
import { commit, withGame } from "./history.js";
import { game, setView, state, update } from "./state.js";

// Edits that follow each other this quickly share an entry of the browser's history.
const SAME_ENTRY_MS = 400;
// Browsers refuse a page that rewrites its address much more often.
const PAUSE_MS = 110;

let written = null;
let editedAt = -Infinity;
let isDue = false;

/** A reload brings the address of the moment when it began, which the kept state may be past. */
export function trustStateAfterReload() {
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (isReload && state.work) state.address = location.hash;
}

/** Follow an address that the page did not write: a link, or the browser's Back and Forward. */
export function readAddress() {
  const [{ hash }, entry] = [location, history.state];
  if (hash === state.address) return;
  return inTurn(async () => {
    try {
      if (entry?.hash === hash) revisit(entry);
      else if (hash.includes("/")) await openLink(hash);
    } finally {
      written = null;
      if (location.hash === hash) update({ address: hash });
    }
  });
}

/** Going back is itself a step, and leaves the pack's other games as they were last. */
function revisit({ hash, view, opened, index, game: then }) {
  const latestFirst = [state.work, ...state.past.toReversed(), ...state.future];
  const work = latestFirst.find((each) => each?.opened === opened);
  const alone = {
    opened: Math.random(),
    pack: [{ line: hash.split("/")[1] }],
    index: 0,
    games: {},
  };
  commit(withGame(then, work ? { ...work, index } : alone));
  setView(view);
}

export function writeAddressSoon() {
  if (!isDue) setTimeout(writeAddress, PAUSE_MS);
  isDue = true;
}

/** Each entry of the browser's history also holds its game, of which the address shows a part. */
function writeAddress() {
  isDue = false;
  const line = spelledOut(game());
  if (!line || location.hash !== state.address) return;
  const { view, work } = state;
  const hash = `#${[view, line, game().played].filter(Boolean).join("/")}`;
  if (hash === state.address && game() === written) return;
  written = game();
  const entry = { hash, view, opened: work.opened, index: work.index, game: written };
  const isNewPuzzle = history.state !== null && line !== state.address.split("/")[1];
  const isStroke = view === "edit" && performance.now() - editedAt < SAME_ENTRY_MS;
  history[isNewPuzzle && !isStroke ? "pushState" : "replaceState"](entry, "", hash);
  if (isNewPuzzle && view === "edit") editedAt = performance.now();
  state.address = hash;
}
