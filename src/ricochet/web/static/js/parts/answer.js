// The answer: step through a shortest route, and through the others.

import { latest, search } from "../api.js";
import { colourOf, letterOf } from "../board/pieces.js";
import { placeRobots } from "../board/robots.js";
import { showTrail } from "../board/trail.js";
import { fill, html } from "../dom.js";
import { bindKeys } from "../keys.js";
import { describeMove, t } from "../language.js";
import { announce } from "../notices.js";
import { ARROWS, isLone, robotsAfter } from "../puzzle.js";
import { state } from "../store.js";
import { button, enable, group, iconButton, row } from "./controls.js";
import { stepper } from "./stepper.js";

const ROUTES_AT_FIRST = 20;
const MAX_ROUTES = 1000;

/**
 * For a puzzle whose par is known. `onMove(count)` hears how many moves are shown, and
 * `action(getRoute)` may add a button that uses the shown route.
 */
export function mountAnswer({ onClose, onMove, action }, signal) {
  const { puzzle } = state;
  const nextSignal = latest(signal);
  let found = { routes: [state.par.route], more: true };
  let index = 0;
  const route = () => found.routes[index];

  const moves = html("ol.moves");
  const place = html("span");
  const previous = iconButton("left", t("answer.previous"), () => turn(-1));
  const next = iconButton("right", t("answer.next"), () => turn(1));
  const steps = stepper({ onStep, pace: () => (route().length > 40 ? 220 : 650) }, signal);

  function onStep(step, { adjacent }) {
    const made = route().slice(0, step);
    const grow = adjacent && moves.querySelectorAll(".made").length < step;
    onMove?.(step);
    placeRobots(robotsAfter(puzzle, made), { slide: adjacent });
    showTrail(made, { grow });
    for (const [at, item] of [...moves.children].entries()) {
      item.classList.toggle("made", at < step);
      item.ariaCurrent = at === step - 1 ? "step" : null;
    }
    moves.scrollTop = (moves.children[step - 1]?.offsetTop ?? 0) - moves.clientHeight / 2;
    if (step) announce(`${step}. ${describeMove(made.at(-1))}`);
  }

  function turn(by) {
    index += by;
    showRoute(route().length);
    const count = found.routes.length;
    if (index === count - 1 && found.more && count < MAX_ROUTES) findRoutes(count * 4);
  }

  function showRoute(step) {
    const chip = (move, at) => moveChip(puzzle, move, () => steps.go(at + 1));
    fill(moves, route().map(chip));
    steps.reset(route().length, step);
    showPlace();
  }

  function showPlace() {
    place.textContent = t("answer.place", index + 1, found.routes.length, found.more);
    enable(previous, index > 0);
    enable(next, index < found.routes.length - 1);
  }

  /** Routes that are already listed keep their places. */
  async function findRoutes(count) {
    const request = { puzzle, count: Math.min(count, MAX_ROUTES) };
    const { routes, more } = await search("routes", request, nextSignal());
    const all = new Map([...found.routes, ...routes].map((each) => [JSON.stringify(each), each]));
    found = { routes: [...all.values()], more };
    showPlace();
  }

  showRoute(0);
  findRoutes(ROUTES_AT_FIRST);
  bindKeys({ Escape: onClose }, signal);
  return [
    group(t("answer"), moves, steps.element, html("div.pager", {}, previous, place, next)),
    group(null, action && row(action(route)), row(button("close", t("answer.hide"), onClose))),
  ];
}

export function moveChip(puzzle, move, onclick) {
  const letter = isLone(puzzle) ? "" : letterOf(puzzle, move.robot);
  const attributes = { onclick, title: describeMove(move), "aria-label": describeMove(move) };
  return html(`li.${colourOf(puzzle, move.robot)}`, attributes, letter + ARROWS[move.direction]);
}
