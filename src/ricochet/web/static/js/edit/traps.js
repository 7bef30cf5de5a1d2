// The overlay for designers: where the player can stop, and where the goal is lost.

import { latest, search } from "../api.js";
import { layers } from "../board/board.js";
import { box, disc, stamp } from "../board/terrain.js";
import { fill } from "../dom.js";
import { t } from "../language.js";
import { toggle } from "../parts/controls.js";
import { figure } from "../parts/score.js";
import { prefer, preference } from "../preferences.js";
import { isLone } from "../puzzle.js";
import { follow, state } from "../store.js";

export function mountTraps(signal) {
  const nextSignal = latest(signal);
  const routes = figure("routes", t("edit.routes"));
  const traps = figure("traps", t("edit.traps"));
  const overlay = toggle(t("edit.overlay"), (on) => {
    prefer("traps", on ? "shown" : "hidden");
    draw();
  });
  overlay.input.checked = preference("traps") !== "hidden";
  let analysis = null;

  function draw() {
    fill(layers.wash, analysis && overlay.input.checked && drawOverlay(analysis));
  }

  async function refresh() {
    const { puzzle } = state;
    const request = nextSignal();
    for (const { element } of [routes, traps, overlay]) element.hidden = !isLone(puzzle);
    layers.wash.classList.add("stale");
    analysis = isLone(puzzle) ? await search("analyze", { puzzle }, request) : null;
    layers.wash.classList.remove("stale");
    routes.value.textContent = analysis && t("count", analysis.shortest_routes);
    traps.value.textContent = analysis && t("count", analysis.traps.length);
    draw();
  }

  follow(["puzzle"], refresh, signal);
  signal.addEventListener("abort", () => layers.wash.classList.remove("stale"));
  return { figures: [routes, traps], toggle: overlay.element };
}

function drawOverlay({ stops, traps }) {
  const lost = new Set(traps.map(String));
  const safe = stops.filter((cell) => !lost.has(String(cell)));
  return [
    stamp("reachable", safe, disc(0.1)),
    stamp("trap", traps, box(0.08, 0.08, 0.84, 0.84, 0.14)),
    stamp("trap-cross", traps, "m.37 .37l.26 .26m0 -.26l-.26 .26"),
  ];
}
