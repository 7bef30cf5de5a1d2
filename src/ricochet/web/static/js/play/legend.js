// What each thing on this board does.

import { icon, swatch } from "../board/scene.js";
import { h } from "../dom.js";
import { group } from "../parts/controls.js";
import { goalsCatch, thingAt } from "../puzzle.js";
import { shown } from "../server/questions.js";
import { game } from "../state/state.js";
import { say } from "../words.js";

export function drawLegend() {
  const { puzzle } = game();
  const { blocks, walls, stops, holes, mirrors, teleports, edge } = puzzle;
  const catches = goalsCatch(puzzle);
  const entries = [
    catches
      ? ["goal", say("The goal catches a robot that slides onto it.")]
      : ["goal", say("Stop here. Sliding over is not enough.")],
    puzzle.must_turn && ["goal", say("It counts only after moving both across and up or down.")],
    blocks.length && ["block", say("A block ends a slide.")],
    walls.length && ["wall", say("A wall ends a slide from either side.")],
    stops.length > (catches ? puzzle.goals.length : 0) && [
      "stop",
      say("A stop cell catches the robot."),
    ],
    holes.length && ["hole", say("No slide may enter a hole.")],
    mirrors.length && ["/", say("A mirror turns every robot but one of its own colour.")],
    teleports.length && ["teleport", say("A teleport sends the robot on from its other end.")],
    edge === "fall" && ["fall", say("No slide may leave the board.")],
    edge === "wrap" && ["wrap", say("A robot that leaves comes in on the far side.")],
  ];
  const goal = icon(thingAt(shown().scene.targets, puzzle.goals[0].cell)?.icon);
  const item = ([name, text]) => h("li", {}, name === "goal" ? goal : swatch(name), text);
  return group(null, h("ul.legend", {}, entries.filter(Boolean).map(item)));
}
