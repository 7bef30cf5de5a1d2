// Learn: step and scrub through the breadth-first search of a one-robot board.

import { latest, search } from "../api.js";
import { clearOverlays } from "../board/board.js";
import { placeRobots } from "../board/robots.js";
import { open } from "../current.js";
import { fill, html } from "../dom.js";
import { EXAMPLES } from "../examples.js";
import { bindKeys } from "../keys.js";
import { t } from "../language.js";
import { announce } from "../notices.js";
import { button, group, iconButton, note } from "../parts/controls.js";
import { stepper } from "../parts/stepper.js";
import { isLone } from "../puzzle.js";
import { follow, state } from "../store.js";
import { mountLedger } from "./ledger.js";
import { mountPicture } from "./picture.js";
import { timelineOf } from "./timeline.js";

// Playing starts slowly enough to read, and speeds up.
const pace = (step) => Math.max(16, 700 * 0.96 ** step);

let left = { puzzle: null, step: 0 };

export function mountLearn(signal) {
  const element = html("div.stack");
  const nextSignal = latest(signal);
  async function refresh() {
    const { puzzle } = state;
    const lifetime = nextSignal();
    clearOverlays();
    placeRobots(puzzle.robots);
    fill(element, !isLone(puzzle) && severalRobotsNote());
    if (!isLone(puzzle)) return;
    const showWait = () => fill(element, group(t("learn.tracing")));
    const trace = await search("explain", { puzzle }, lifetime, showWait);
    const timeline = timelineOf(trace, Object.values(puzzle.robots)[0]);
    mountTrace(element, timeline, lifetime);
  }
  follow(["puzzle"], refresh, signal);
  return element;
}

function severalRobotsNote() {
  const sample = button("open", t("learn.sample"), () => open(EXAMPLES.sample), "primary");
  return note("plain", t("learn.several"), t("learn.several.detail"), sample);
}

function mountTrace(element, timeline, signal) {
  const { puzzle } = state;
  const ledger = mountLedger();
  const showPicture = mountPicture(timeline.farthest);
  const place = html("span");
  function onStep(step, { adjacent, playing }) {
    const moment = timeline.at(step);
    left = { puzzle, step };
    place.textContent = t("learn.place", step, timeline.last);
    showPicture(moment, adjacent && (!playing || pace(step) > 150));
    const story = ledger.show(moment, timeline.farthest);
    if (!playing) announce(story);
  }
  const finishWave = () => steps.go(timeline.endOfWave(left.step));
  const extra = iconButton("wave", t("learn.wave"), finishWave);
  const steps = stepper({ onStep, pace, extra }, signal);
  bindKeys({ w: finishWave }, signal);
  fill(element, group(place, steps.element, ledger.story), ledger.groups);
  steps.reset(timeline.last, left.puzzle === puzzle ? left.step : 0);
}
