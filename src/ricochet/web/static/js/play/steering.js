// Steering on the board: where the chosen robot can go, and taps and swipes that send it there.

import { framedRobots } from "../board/board.js";
import { cellOf } from "../board/pointer.js";
import { facing, lineOf, middleOf, paintOf, shape } from "../board/scene.js";
import { h } from "../dom.js";
import { directionOf, robotAt, sameCell } from "../puzzle.js";
import { position } from "../server/questions.js";
import { game, state } from "../state/state.js";
import { hintedMove } from "./hints.js";
import { move, select, selectedRobot } from "./moves.js";

const SWIPE_CELLS = 0.6;

function choices() {
  const { solved, slides = [] } = position().value ?? {};
  return solved ? [] : slides.filter(({ robot, allowed }) => allowed && robot === selectedRobot());
}

const isHinted = ({ robot, direction }) =>
  robot === hintedMove()?.robot && direction === hintedMove().direction;

/** A cell stands for the move whose track it is on, the hinted one first, or else for its side. */
function directionTo(cell) {
  const between = (a, b) =>
    [0, 1].every((axis) => (cell[axis] - a[axis]) * (cell[axis] - b[axis]) <= 0);
  const passes = ({ track }) =>
    track.some((stroke) => stroke.some((point, at) => between(stroke[at - 1] ?? point, point)));
  const from = framedRobots()[selectedRobot()];
  if (!from || sameCell(from, cell)) return null;
  const inLine = cell[0] === from[0] || cell[1] === from[1];
  const side = inLine ? directionOf(cell[0] - from[0], cell[1] - from[1]) : null;
  const passing = choices().filter(passes);
  const straight = passing.find(({ direction }) => direction === side);
  return (passing.find(isHinted) ?? straight ?? passing[0])?.direction ?? side;
}

/** A chevron beside the chosen robot for each move it has. The pointer's move shows its track. */
export function drawSteering() {
  const cell = state.pointer && cellOf(state.pointer);
  const onRobot = cell && robotAt(framedRobots(), cell) !== undefined;
  const pointed =
    cell && !onRobot && choices().find((each) => each.direction === directionTo(cell));
  const hinted = position().value?.slides.find(isHinted);
  const chevron = ({ direction, track: [[from]] }) =>
    h("path.chevron", {
      d: "M62 -14l14 14l-14 14",
      transform: facing(from, direction),
    });
  const over = h(
    "g.choices",
    paintOf(selectedRobot()),
    pointed && h("path.lane", { d: lineOf(pointed.track) }),
    pointed && h("circle.landing", { r: 30, transform: `translate(${middleOf(pointed.to)})` }),
    hinted && h("g.hint", {}, shape(hinted.arrow)),
    choices().map(chevron),
  );
  return { over, shape: onRobot || pointed ? "pointer" : null };
}

export function steer(start) {
  const grabbed = robotAt(framedRobots(), cellOf(start));
  let swiped = false;
  select(grabbed);
  return {
    drag([y, x]) {
      const [down, right] = [y - start[0], x - start[1]];
      const enough = Math.max(SWIPE_CELLS, game().puzzle.cols / 30);
      if (swiped || Math.hypot(down, right) < enough) return;
      swiped = true;
      move(directionOf(down, right));
    },
    release() {
      const direction = !swiped && grabbed === undefined && directionTo(cellOf(start));
      if (direction) move(direction);
    },
  };
}
