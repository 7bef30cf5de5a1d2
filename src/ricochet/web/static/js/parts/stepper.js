// Stepping and scrubbing through a sequence, by buttons, slider and keys.
// A view's `steps` is {step(), last, show(step), pace(step)}, with the pace in milliseconds.

import { h } from "../dom.js";
import { state, update } from "../state/state.js";
import { say } from "../words.js";
import { iconButton } from "./controls.js";

let timer = null;
let present = null;

/** Called after each drawing. */
export function keepRunning(steps) {
  present = steps;
  if (!state.running || !steps) {
    clearTimeout(timer);
    timer = null;
  } else timer ??= setTimeout(tick, steps.pace(steps.step()));
}

function tick() {
  timer = null;
  const step = Math.min(present.last, present.step() + 1);
  update({ running: step < present.last });
  present.show(step);
}

export function go(steps, step) {
  update({ running: false });
  steps.show(Math.max(0, Math.min(steps.last, step)));
}

function toggleRunning(steps) {
  if (state.running) return update({ running: false });
  const step = steps.step() >= steps.last ? 0 : steps.step() + 1;
  update({ running: step < steps.last });
  steps.show(step);
}

export const stepperKeys = (steps) => ({
  arrow: (way) => go(steps, steps.step() + (way === "left" || way === "up" ? -1 : 1)),
  Home: () => go(steps, 0),
  End: () => go(steps, steps.last),
  " ": () => toggleRunning(steps),
});

export function drawStepper(steps, extra) {
  const [step, { last }] = [steps.step(), steps];
  const goTo = (to) => to !== step && to >= 0 && to <= last && (() => go(steps, to));
  const oninput = ({ target }) => go(steps, target.valueAsNumber);
  const [symbol, label] = state.running ? ["pause", say("Pause")] : ["play", say("Run")];
  return h(
    "div.stepper",
    {},
    h("input", { type: "range", max: last, value: step, "aria-label": say("Step"), oninput }),
    h(
      "div.row",
      {},
      iconButton("first", say("First step"), goTo(0)),
      iconButton("left", say("Previous step"), goTo(step - 1)),
      iconButton(symbol, label, () => toggleRunning(steps), "square.primary"),
      iconButton("right", say("Next step"), goTo(step + 1)),
      extra,
      iconButton("last", say("Last step"), goTo(last)),
    ),
  );
}
