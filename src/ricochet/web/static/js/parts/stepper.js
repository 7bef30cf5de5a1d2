// Stepping and scrubbing through a sequence, by buttons, slider and keys.

import { fill, html } from "../dom.js";
import { bindKeys } from "../keys.js";
import { t } from "../language.js";
import { enable, iconButton } from "./controls.js";
import { icon } from "./icons.js";

/**
 * `onStep(step, {adjacent, playing})` shows a step from 0 to the last.
 * `pace(step)` gives the milliseconds that a step lasts while playing.
 */
export function stepper({ onStep, pace, extra }, signal) {
  let [step, last, timer] = [0, 0, null];

  function show(wanted) {
    const before = step;
    step = Math.max(0, Math.min(last, wanted));
    slider.value = step;
    for (const control of backward) enable(control, step > 0);
    for (const control of forward) enable(control, step < last);
    onStep(step, { adjacent: Math.abs(step - before) === 1, playing: timer !== null });
  }

  function go(wanted) {
    setTimer(null);
    show(wanted);
  }

  function setTimer(next) {
    clearTimeout(timer);
    timer = next;
    player.title = player.ariaLabel = t(timer === null ? "step.play" : "step.pause");
    fill(player, icon(timer === null ? "play" : "pause"));
  }

  function tick() {
    setTimer(step + 1 < last ? setTimeout(tick, pace(step + 1)) : null);
    show(step + 1);
  }

  function togglePlaying() {
    if (timer !== null) return setTimer(null);
    if (step === last) show(0);
    tick();
  }

  const oninput = () => go(slider.valueAsNumber);
  const slider = html("input", { type: "range", max: 0, "aria-label": t("step"), oninput });
  const player = iconButton("play", t("step.play"), togglePlaying, "square.primary");
  const backward = [
    iconButton("first", t("step.first"), () => go(0)),
    iconButton("left", t("step.back"), () => go(step - 1)),
  ];
  const forward = [
    iconButton("right", t("step.next"), () => go(step + 1)),
    ...(extra ? [extra] : []),
    iconButton("last", t("step.last"), () => go(last)),
  ];
  const keys = {
    arrow: (direction) => go(step + (direction === "left" || direction === "up" ? -1 : 1)),
    Home: () => go(0),
    End: () => go(last),
    " ": togglePlaying,
  };
  bindKeys(keys, signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
  return {
    element: html("div.stepper", {}, slider, html("div.row", {}, backward, player, forward)),
    go,
    reset(lastStep, at = 0) {
      slider.max = last = lastStep;
      step = at;
      go(at);
    },
  };
}
