// Mouse, pen and touch on the board, in cells.

import { byId } from "../dom.js";
import { game, state, update } from "../state/state.js";
import { pointAt } from "./fit.js";

const HOLD_MS = 350;
const STILL_PIXELS = 8;

/** The cell under a point, or the nearest one. */
export function cellOf([y, x]) {
  const { rows, cols } = game().puzzle;
  const clamp = (value, count) => Math.max(0, Math.min(count - 1, Math.floor(value)));
  return [clamp(y, rows), clamp(x, cols)];
}

/**
 * A view's `press(point)` starts a gesture, and may return its `{drag(point), release(point)}`.
 * If its `touch` is "hold", a finger pans and pinches the page, and presses only when it taps,
 * rests for a moment, or lands where `grabs(point)`.
 */
export function listenToPointer(presentView) {
  const on = (type, handle) => byId("page").addEventListener(type, handle, { passive: false });
  const isOnBoard = ({ target }) => Boolean(target.closest("#board"));
  const sizeOf = ({ rows, cols }) => `${rows} ${cols}`;
  let contact = null; // {start, point, size, timer, grabs, gesture}

  function begin() {
    clearTimeout(contact.timer);
    update({ pointer: null, cursor: null });
    contact.gesture = presentView().press?.(contact.point) ?? {};
  }

  function end() {
    clearTimeout(contact?.timer);
    contact = null;
  }

  /** A size that was typed takes effect as the press ends the typing, and moves every cell. */
  const isResized = () => contact.size !== sizeOf(game().puzzle);

  on("pointerdown", (event) => {
    end(); // A second finger makes it a pinch.
    if (!event.isPrimary || event.button !== 0 || !isOnBoard(event)) return;
    const { touch, grabs } = presentView();
    byId("board").setPointerCapture(event.pointerId);
    contact = { start: event, point: pointAt(event), size: sizeOf(game().puzzle) };
    if (event.pointerType !== "touch" || touch !== "hold") begin();
    else if (grabs(contact.point)) contact.grabs = true;
    else contact.timer = setTimeout(begin, HOLD_MS);
  });
  on("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (!contact) return hover(event.pointerType !== "touch" && isOnBoard(event) && pointAt(event));
    if (isResized()) return end();
    const { clientX, clientY } = contact.start;
    const hasLeft = Math.hypot(event.clientX - clientX, event.clientY - clientY) > STILL_PIXELS;
    if (!contact.gesture && hasLeft) (contact.grabs ? begin : end)();
    contact?.gesture?.drag?.(pointAt(event));
  });
  on("pointerup", (event) => {
    if (contact && !contact.gesture) begin();
    if (contact && !isResized()) contact.gesture.release?.(pointAt(event));
    end();
  });
  on("pointercancel", end);
  on("pointerleave", () => hover(null));
  // Once a finger has pressed, the browser must not take it for a pan or a wish for a menu.
  const keepFinger = (event) =>
    (contact?.gesture || contact?.grabs) && event.cancelable && event.preventDefault();
  on("touchmove", (event) => presentView().touch === "hold" && keepFinger(event));
  on("contextmenu", keepFinger);
}

/** The page is drawn again only when the pointer comes to another quarter of a cell. */
function hover(point) {
  const quarter = (at) => at && String([at[0] + at[1], at[0] - at[1], ...at].map(Math.floor));
  if (quarter(point || null) !== quarter(state.pointer)) update({ pointer: point || null });
}
