// A small still picture of a puzzle.

import { drawRobot, drawTargets } from "../board/pieces.js";
import { drawTerrain } from "../board/terrain.js";
import { svg } from "../dom.js";

export function thumbnail(puzzle, { symbols, robots = true } = {}) {
  const place = ([name, [y, x]]) =>
    svg("svg", { x, y, width: 1, height: 1 }, drawRobot(puzzle, name));
  return svg(
    "svg.thumbnail",
    { viewBox: `0 0 ${puzzle.cols} ${puzzle.rows}`, "aria-hidden": true },
    drawTerrain(puzzle),
    drawTargets(puzzle, symbols),
    robots && Object.entries(puzzle.robots).map(place),
  );
}

/** One cell with "blocks", "walls", "stops" or "holes" on it. */
export function swatch(kind) {
  const things = kind === "walls" ? ["right", "down"].map((side) => [0, 0, side]) : [[0, 0]];
  const terrain = drawTerrain({ rows: 1, cols: 1, [kind]: things });
  return svg("svg.swatch", { viewBox: "0 0 1 1", "aria-hidden": true }, terrain);
}
