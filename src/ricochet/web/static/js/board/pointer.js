// Mouse, pen and touch on the board, in cells.

import { byId } from "../dom.js";
import { state } from "../store.js";
import { pointAt } from "./board.js";

/** The cell under a point, or the nearest one. */
export function cellOf([y, x]) {
  const clamp = (value, count) => Math.max(0, Math.min(count - 1, Math.floor(value)));
  return [clamp(y, state.puzzle.rows), clamp(x, state.puzzle.cols)];
}

/**
 * `press(point)` starts a gesture, and may return its `{drag(point), release(point)}`.
 * `hover(point)` follows an idle pointer, and gets `null` when it leaves.
 */
export function trackPointer({ press, hover }, signal) {
  const board = byId("board");
  const on = (type, handle) =>
    board.addEventListener(type, (event) => event.isPrimary && handle(event), { signal });
  let gesture = null;
  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    gesture = press(pointAt(event)) ?? {};
  });
  on("pointermove", (event) => (gesture ? gesture.drag : hover)?.(pointAt(event)));
  on("pointerup", (event) => {
    gesture?.release?.(pointAt(event));
    gesture = null;
  });
  on("pointercancel", () => {
    gesture = null;
  });
  on("pointerleave", () => hover?.(null));
}

export function setPointerShape(shape) {
  byId("board").style.cursor = shape;
}
