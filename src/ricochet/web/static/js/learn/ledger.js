// A step of the search in words and lists: what happened, the code, the queue and the distances.

import { fill, html } from "../dom.js";
import { cellName, t } from "../language.js";
import { group } from "../parts/controls.js";
import { heatOf } from "./picture.js";

const MAX_CHIPS = 16;
const MAX_WAVES = 12;
// Each line with the outcomes that run it.
const CODE = [
  ["queue, dist = [start], {start: 0}", "start"],
  ["for cell in queue:"],
  ["  for way in (UP, DOWN, LEFT, RIGHT):"],
  ["    end = slide(cell, way)"],
  ["    if end in dist: continue", "seen", "no_move"],
  ["    dist[end] = dist[cell] + 1", "new", "goal"],
  ["    if end == goal: return dist[end]", "goal", "solved"],
  ["    queue.append(end)", "new"],
  ["return -1", "unsolvable"],
];

export function mountLedger() {
  const story = html("p.story");
  const code = html("pre.code");
  const queueChips = html("div.chips.queue");
  const waves = html("dl.waves");
  const [queueTitle, visitedTitle] = [html("span"), html("span")];

  function show(moment, farthest) {
    const { visited, queue, current } = moment;
    const chip = ({ cell, distance }) =>
      html("span.chip", { "--heat": heatOf(distance, farthest) }, cellName(cell));
    const rest = ({ length }) =>
      length > MAX_CHIPS && html("span.more", {}, `+${length - MAX_CHIPS}`);
    const oldest = (stops) => [stops.slice(0, MAX_CHIPS).map(chip), rest(stops)];
    const newest = (stops) => [rest(stops), stops.slice(-MAX_CHIPS).map(chip)];
    const kind = kindOf(moment);
    const line = ([text, ...kinds]) => html(kinds.includes(kind) ? "mark" : "span", {}, text);
    const wave = ([distance, stops]) =>
      html("div", {}, html("dt", {}, distance), html("dd", {}, newest(stops)));
    const byDistance = [...Map.groupBy(visited, ({ distance }) => distance)];
    story.textContent = tell(moment);
    story.dataset.kind = kind;
    queueTitle.textContent = t("learn.queue", queue.length);
    visitedTitle.textContent = t("learn.visited", visited.length);
    fill(code, CODE.map(line));
    fill(queueChips, current && html("span.current", {}, chip(current), "←"), oldest(queue));
    fill(waves, byDistance.slice(-MAX_WAVES).map(wave));
    waves.scrollTop = waves.scrollHeight;
    return story.textContent;
  }

  const groups = [group(queueTitle, queueChips), group(visitedTitle, waves), group(null, code)];
  return { story, groups, show };
}

function kindOf({ slide, conclusion }) {
  if (conclusion) return conclusion.moves < 0 ? "unsolvable" : "solved";
  return slide?.outcome ?? "start";
}

function tell({ slide, conclusion, visited }) {
  if (conclusion?.reason) return t(`learn.${conclusion.reason}`);
  if (conclusion) return t("learn.solved", conclusion.moves);
  if (!slide) return t("learn.start", cellName(visited[0].cell));
  const [from, way] = [cellName(slide.start), t(`direction.${slide.direction}`)];
  if (slide.outcome === "no_move") {
    return `${t("learn.no_move", from, way)} ${t(`blocked.${slide.stopper}`)}`;
  }
  const slid = t("learn.slide", from, way, t(`stopper.${slide.stopper}`), cellName(slide.end));
  return `${slid} ${t(`learn.${slide.outcome}`, slide.moves)}`;
}
