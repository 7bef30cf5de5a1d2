// The board on the page: its layers, its size, and where its cells are.
// Layers are drawn in cells: the cell [row, col] spans x from col to col + 1.

import { animate, byId, fill, html, svg } from "../dom.js";
import { namesOf, sameCell } from "../puzzle.js";
import { state, watch } from "../store.js";
import { drawTargets } from "./pieces.js";
import { drawRulers, drawTerrain } from "./terrain.js";

const LARGEST_CELL = 104;
const ZOOMED_CELL = 32;
const SMALLEST_LABELLED_CELL = 15;

const board = byId("board");
const stage = byId("stage");
const frame = byId("frame");
const sheet = (name) => svg(`svg.sheet.${name}`, { "aria-hidden": true });
const terrain = sheet("terrain");
const targets = sheet("targets");
const beacon = html("div.sheet.beacon");
const rulers = sheet("rulers");

/** What views draw on, from the bottom up. */
export const layers = {
  wash: sheet("wash"),
  trail: sheet("trail"),
  marks: sheet("marks"),
  robots: html("div.sheet.robots", { "aria-hidden": true }),
  confetti: html("div.sheet.confetti"),
};

let cellSize = 0;
let shownTargets = "";
let shownGoal = null;

export function keepBoardFresh() {
  const { wash, trail, marks, robots, confetti } = layers;
  fill(board, terrain, rulers, wash, beacon, targets, trail, marks, robots, confetti);
  watch(["puzzle"], drawBoard);
  watch(["puzzle", "table"], showTargets);
  new ResizeObserver(fit).observe(stage);
}

export function clearOverlays() {
  for (const name of ["wash", "trail", "marks", "confetti"]) fill(layers[name]);
  board.style.cursor = "";
}

/** Where a pointer is, in cells with their fractions. */
export function pointAt({ clientX, clientY }) {
  const { left, top } = board.getBoundingClientRect();
  return [(clientY - top) / cellSize, (clientX - left) / cellSize];
}

export const isZoomed = () => stage.classList.contains("zoomed");

export function toggleZoom() {
  stage.classList.toggle("zoomed");
  fit();
  const robot = board.querySelector(".figure.selected") ?? board.querySelector(".figure");
  robot.scrollIntoView({ block: "center", inline: "center", container: "nearest" });
}

/** Scroll a zoomed board until a cell is in sight. */
export function reveal([row, col]) {
  if (!isZoomed()) return;
  const [seen, whole] = [stage.getBoundingClientRect(), board.getBoundingClientRect()];
  const excess = (at, low, high) => at - Math.max(low + 96, Math.min(high - 96, at));
  stage.scrollBy({
    left: excess(whole.left + (col + 0.5) * cellSize, seen.left, seen.right),
    top: excess(whole.top + (row + 0.5) * cellSize, seen.top, seen.bottom),
  });
}

function showTargets() {
  const { puzzle, table } = state;
  const wanted = JSON.stringify([puzzle.goal, puzzle.targets, namesOf(puzzle), table]);
  if (wanted !== shownTargets) fill(targets, drawTargets(puzzle, table?.symbols));
  shownTargets = wanted;
  if (!sameCell(puzzle.goal.cell, shownGoal) && state.view !== "edit") beckon(puzzle);
  shownGoal = puzzle.goal.cell;
}

/** A ripple leads the eye to a new goal. */
function beckon({ goal: { cell } }) {
  const ripple = html("i", { "--row": cell[0], "--col": cell[1] });
  fill(beacon, ripple);
  const spread = { scale: [0.8, 2.4], opacity: [0.7, 0] };
  animate(ripple, spread, { duration: 1000, iterations: 2, easing: "ease-out" });
}

function drawBoard() {
  const { rows, cols } = state.puzzle;
  fill(terrain, drawTerrain(state.puzzle));
  if (terrain.getAttribute("viewBox") === `0 0 ${cols} ${rows}`) return;
  for (const layer of board.querySelectorAll("svg.sheet")) {
    layer.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  }
  stage.style.setProperty("--rows", rows);
  stage.style.setProperty("--cols", cols);
  fit();
}

/** Cells take whole device pixels, which keeps their edges crisp. */
function fit() {
  if (!state.puzzle) return;
  const { rows, cols } = state.puzzle;
  const rim = 2 * Number.parseFloat(getComputedStyle(frame).paddingLeft);
  const room = Math.min((stage.offsetWidth - rim) / cols, (stage.offsetHeight - rim) / rows);
  const fitted = Math.floor(Math.min(room, LARGEST_CELL) * devicePixelRatio) / devicePixelRatio;
  const crowded = fitted < SMALLEST_LABELLED_CELL;
  if (!crowded) stage.classList.remove("zoomed");
  cellSize = isZoomed() ? ZOOMED_CELL : Math.max(fitted, 1);
  byId("scene").classList.toggle("crowded", crowded);
  board.classList.toggle("tiny", cellSize < SMALLEST_LABELLED_CELL);
  stage.style.setProperty("--cell", cellSize);
  fill(rulers, drawRulers(state.puzzle, cellSize));
}
