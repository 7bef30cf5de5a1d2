// Keeping the state, history and all, for as long as the browser keeps the tab.

import { LASTING, state } from "./state.js";

const KEY = "ricochet.state.1";
const PAUSE_MS = 500;
// Many steps of the history share these large values, so each is stored once.
const SHARED = new Set(["puzzle", "pack", "maps"]);
let timer = null;

export function restore() {
  try {
    const [values, text] = JSON.parse(sessionStorage.getItem(KEY));
    const reviver = (key, value) => (SHARED.has(key) ? values[value] : value);
    Object.assign(state, JSON.parse(text, reviver));
  } catch {
    // Nothing was stored, or the browser forbids it. The address still holds the puzzle.
  }
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}

export function saveSoon() {
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE_MS);
}

/** Where the browser has no room for it all, the farthest steps are left out. */
function save() {
  if (!state.work) return;
  const lasting = Object.fromEntries(Object.keys(LASTING).map((key) => [key, state[key]]));
  for (let kept = Math.max(state.past.length, state.future.length); ; kept >>= 1) {
    const nearest = (steps) => (kept ? steps.slice(-kept) : []);
    if (tryToStore({ ...lasting, past: nearest(state.past), future: nearest(state.future) })) break;
    if (!kept) break;
  }
}

function tryToStore(lasting) {
  const places = new Map();
  const placeOf = (value) => places.get(value) ?? places.set(value, places.size).size - 1;
  const text = JSON.stringify(lasting, (key, value) => (SHARED.has(key) ? placeOf(value) : value));
  try {
    sessionStorage.removeItem(KEY); // An older state must not outlive one that does not fit.
    sessionStorage.setItem(KEY, JSON.stringify([[...places.keys()], text]));
    return true;
  } catch {
    return false;
  }
}
