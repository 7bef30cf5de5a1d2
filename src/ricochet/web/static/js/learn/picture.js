// A step of the search on the board: distances, the tree of slides, and the slide in hand.

import { layers } from "../board/board.js";
import { placeRobots } from "../board/robots.js";
import { box, stamp } from "../board/terrain.js";
import { drawArrow, facing, showTrail } from "../board/trail.js";
import { fill, svg } from "../dom.js";
import { namesOf, robotsAfter, STEPS, sameCell } from "../puzzle.js";
import { state } from "../store.js";

const BANDS = 24;
const PATCH = box(0.13, 0.13, 0.74, 0.74, 0.2);

/** From 0 at the start to 1 at the farthest stop, in a few steps so that cells share paths. */
export const heatOf = (distance, farthest) =>
  Math.round((distance / Math.max(farthest, 1)) * BANDS) / BANDS;

/** Returns the function that shows a step. */
export function mountPicture(farthest) {
  const patches = svg("g");
  const labels = svg("g.distances", { transform: "scale(.01)" }); // Tiny fonts are laid out badly.
  const moment = svg("g");
  const labelled = new Map();
  fill(layers.wash, patches);
  fill(layers.marks, moment, labels);

  /** Labels are kept from step to step: a large board has thousands. */
  function showLabels(visited) {
    while (labels.childElementCount > visited.length) labels.lastChild.remove();
    for (const stop of visited.slice(labels.childElementCount)) {
      // Under must_turn a cell can be found again, and keeps its first distance.
      if (!labelled.has(String(stop.cell))) labelled.set(String(stop.cell), stop);
      const isFirst = labelled.get(String(stop.cell)) === stop;
      labels.append(isFirst ? drawLabel(stop, farthest) : svg("g"));
    }
  }

  return ({ slide, conclusion, visited, queue }, adjacent) => {
    const { puzzle } = state;
    const route = conclusion?.route ?? [];
    showLabels(visited);
    fill(patches, drawTree(visited), drawHeat(visited, farthest), stampStops("queued", queue));
    fill(moment, slide && drawSlide(slide), conclusion && drawApproaches(conclusion));
    showTrail(route, { numbered: false });
    const cells = slide ? { [namesOf(puzzle)[0]]: slide.start } : robotsAfter(puzzle, route);
    placeRobots(cells);
    layers.marks.classList.toggle("stepping", adjacent);
  };
}

const stampStops = (className, stops) =>
  stamp(
    className,
    stops.map(({ cell }) => cell),
    PATCH,
  );

function drawHeat(visited, farthest) {
  const bands = Map.groupBy(visited, ({ distance }) => heatOf(distance, farthest));
  return [...bands].toReversed().map(([heat, stops]) => {
    const path = stampStops("heat", stops);
    path.style.setProperty("--heat", heat);
    return path;
  });
}

function drawTree(visited) {
  const point = ([row, col]) => `${col + 0.5} ${row + 0.5}`;
  const lines = visited.map(({ slide }) => slide && `M${point(slide.start)}L${point(slide.end)}`);
  return svg("path.tree", { d: lines.join("") });
}

function drawLabel({ cell, distance }, farthest) {
  const corner = sameCell(cell, state.puzzle.goal.cell);
  const [x, y] = [cell[1] * 100 + (corner ? 84 : 50), cell[0] * 100 + (corner ? 14 : 50)];
  const size = corner || distance > 99 ? "text.small" : "text";
  return svg(size, { x, y, "--heat": heatOf(distance, farthest) }, distance);
}

function drawSlide({ start, end, direction, outcome, stopper }) {
  const arrow = !sameCell(start, end) && drawArrow("slide", { from: start, to: end, direction });
  const barrier = svg("path.barrier", { d: "M.5 -.34v.68", transform: facing(end, direction) });
  return svg(`g.attempt.${outcome}`, {}, arrow, !["stop", "hole"].includes(stopper) && barrier);
}

/** With no route: the slides that would have ended on the goal. */
function drawApproaches({ reason, approaches }) {
  const to = state.puzzle.goal.cell;
  const draw = (direction) => {
    const from = to.map((at, axis) => at - STEPS[direction][axis]);
    return drawArrow("approach", { from, to, direction });
  };
  return reason && approaches.map(draw);
}
