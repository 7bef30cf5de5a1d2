// The terrain as SVG. Each kind is one path, which keeps a 100 × 100 board smooth.

import { svg } from "../dom.js";

/** One path with the same outline, given from a cell's top left corner, in each of `cells`. */
export function stamp(className, cells, outline) {
  const d = cells.map(([row, col]) => `M${col} ${row}${outline}`).join("");
  return svg(`path.${className}`, { d });
}

/** The outline of a rounded box. */
export function box(left, top, width, height, radius) {
  const [across, down] = [width - 2 * radius, height - 2 * radius].map((n) => n.toFixed(3));
  const corner = (x, y) => `a${radius} ${radius} 0 0 1 ${x * radius} ${y * radius}`;
  return (
    `m${left + radius} ${top}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}` +
    `h-${across}${corner(-1, -1)}v-${down}${corner(1, -1)}z`
  );
}

export const disc = (radius, x = 0.5, y = 0.5) =>
  `m${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0` +
  `a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

export const WALL_OUTLINES = { right: "m1 0v1", down: "m0 1h1" };

// Rough ground: studs in rows of three and two.
const STUDS = [0.28, 0.5, 0.72].flatMap((y, row) =>
  (row === 1 ? [0.39, 0.61] : [0.28, 0.5, 0.72]).map((x) => `m${x} ${y}h0m${-x} ${-y}`),
);

export function drawTerrain({ rows, cols, blocks = [], stops = [], holes = [], walls = [] }) {
  const range = (count) => Array.from({ length: count }, (_, index) => index);
  // Every other row and every other column, filled even-odd, make a chequerboard.
  const odd = (count) => range(count).filter((index) => index % 2);
  const chequers = [
    ...odd(rows).map((row) => `M0 ${row}h${cols}v1H0z`),
    ...odd(cols).map((col) => `M${col} 0v${rows}h1V0z`),
  ];
  const wallPath = walls.map(([row, col, side]) => `M${col} ${row}${WALL_OUTLINES[side]}`).join("");
  return [
    svg("rect.floor", { width: cols, height: rows }),
    svg("path.chequers", { d: chequers.join("") }),
    stamp("stop", stops, box(0.06, 0.06, 0.88, 0.88, 0.14)),
    stamp("studs", stops, STUDS.join("")),
    stamp("hole-rim", holes, disc(0.41)),
    stamp("hole", holes, disc(0.36, 0.5, 0.54)),
    stamp("block-side", blocks, box(0.04, 0.04, 0.92, 0.92, 0.14)),
    stamp("block", blocks, box(0.04, 0.04, 0.92, 0.79, 0.14)),
    stamp("block-shine", blocks, "m.2 .19h.26"),
    svg("path.wall", { d: wallPath }),
  ];
}

/** Row and column numbers on the frame, as many as fit. */
export function drawRulers({ rows, cols }, cellSize) {
  const every = [1, 5, 10].find((step) => step * cellSize >= 20) ?? 20;
  const outside = -11.5;
  const numbers = (count, place) =>
    Array.from({ length: Math.ceil(count / every) }, (_, index) =>
      svg("text", place((index * every + 0.5) * cellSize), index * every),
    );
  return svg(
    "g",
    { transform: `scale(${1 / cellSize})` },
    numbers(cols, (x) => ({ x, y: outside })),
    numbers(rows, (y) => ({ x: outside, y })),
  );
}
