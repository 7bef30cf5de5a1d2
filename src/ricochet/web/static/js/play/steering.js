// Steering on the board: where the chosen robot can go, and taps and swipes that send it there.

import { cellsApart } from "../board/lanes.js";
import { colourOf } from "../board/pieces.js";
import { cellOf, setPointerShape, trackPointer } from "../board/pointer.js";
import { facing } from "../board/trail.js";
import { svg } from "../dom.js";
import { directionOf, robotAt, robotsAfter } from "../puzzle.js";
import { state } from "../store.js";

const SWIPE_CELLS = 0.6;

const robots = () => robotsAfter(state.puzzle, state.played);

/** A chevron beside the chosen robot for each move it has. The pointer's move shows its end. */
export function drawChoices(game) {
  if (!game.position || game.position.solved) return null;
  const from = robots()[game.selected];
  const slides = game.position.slides.filter((s) => s.robot === game.selected && s.allowed);
  const draw = ({ direction, to }) => {
    const length = cellsApart(from, to);
    return svg(
      "g.choice",
      { transform: facing(from, direction), "data-direction": direction },
      svg("rect.lane", { x: 0.5, y: -0.5, width: length, height: 1 }),
      svg("circle.landing", { cx: length, r: 0.3 }),
      svg("path.chevron", { d: "M.62 -.14l.14 .14l-.14 .14" }),
    );
  };
  return svg(`g.choices.${colourOf(state.puzzle, game.selected)}`, {}, slides.map(draw));
}

export function steerByPointer(game, signal) {
  /** The direction of a cell in the chosen robot's row or column. */
  function directionTo([row, col]) {
    const [fromRow, fromCol] = robots()[game.selected];
    const inLine = (row === fromRow) !== (col === fromCol);
    return inLine ? directionOf(row - fromRow, col - fromCol) : null;
  }

  function press(start) {
    const grabbed = robotAt(robots(), cellOf(start));
    let swiped = false;
    game.select(grabbed);
    return {
      drag([y, x]) {
        const [down, right] = [y - start[0], x - start[1]];
        const enough = Math.max(SWIPE_CELLS, state.puzzle.cols / 30);
        if (swiped || Math.hypot(down, right) < enough) return;
        swiped = true;
        game.move(directionOf(down, right));
      },
      release() {
        const direction = !swiped && !grabbed && directionTo(cellOf(start));
        if (direction) game.move(direction);
      },
    };
  }

  function hover(point) {
    const onRobot = point && robotAt(robots(), cellOf(point));
    const direction = point && !onRobot && directionTo(cellOf(point));
    for (const choice of document.querySelectorAll("#board .choice")) {
      choice.classList.toggle("pointed", choice.dataset.direction === direction);
    }
    setPointerShape(onRobot || document.querySelector("#board .pointed") ? "pointer" : "");
  }

  trackPointer({ press, hover }, signal);
}
