// The keyboard. Letters go by their place on it, so they also work while typing Korean.

const DIRECTION_KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};

/**
 * Bind keys until `signal` aborts. A name is a key ("h", "Enter", "?"), "arrow" or "digit", after
 * "shift+" or "ctrl+" if need be. Arrows pass their direction, and digits their index from 0.
 */
export function bindKeys(bindings, signal) {
  const onKey = (event) => {
    if (event.defaultPrevented || event.altKey || belongsToControl(event)) return;
    const [key, value] = identify(event);
    const ctrl = event.ctrlKey || event.metaKey ? "ctrl+" : "";
    const shift = event.shiftKey && key !== "?" ? "shift+" : "";
    const action = bindings[ctrl + shift + key];
    if (!action) return;
    event.preventDefault();
    action(value);
  };
  document.addEventListener("keydown", onKey, { signal });
}

export const isTyping = (target) =>
  Boolean(target.closest?.("dialog, textarea, select, input[type=number], input[type=text]"));

function identify({ key, code }) {
  if (key in DIRECTION_KEYS) return ["arrow", DIRECTION_KEYS[key]];
  if (/^Digit[1-9]$/.test(code)) return ["digit", code.at(-1) - 1];
  if (/^[a-z]$/i.test(key)) return [key.toLowerCase()];
  return [/^Key.$/.test(code) ? code.at(-1).toLowerCase() : key];
}

function belongsToControl({ target, key }) {
  if (isTyping(target)) return true;
  // A click leaves the focus on the view's tab, which has no further use for Space.
  if (key === " " && target.ariaSelected === "true") return false;
  if (key === " " || key === "Enter") return Boolean(target.closest?.("button, input, summary, a"));
  return /^(Arrow|Home|End)/.test(key) && Boolean(target.matches?.("input[type=range]"));
}
