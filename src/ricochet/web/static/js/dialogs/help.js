// The rules in brief, and the keys.

import { h } from "../dom.js";
import { group } from "../parts/controls.js";
import { later, say } from "../words.js";

const RULES = [
  later("A robot slides until the edge, a wall, a block or another robot stops it."),
  later("It also stops on a stop cell, and may not slide into a hole."),
  later(
    "A mirror turns it a quarter, and it may not stop there. A teleport sends it on elsewhere.",
  ),
  later("It must come to rest on the goal: sliding over it does not count."),
  later("Par is the fewest moves, or cells, that can do it."),
  later("Difficulty is how many moves a player needs on average who picks each at random."),
];
const KEYS = {
  [later("Play")]: {
    "← ↑ ↓ →": later("Slide"),
    "1–9 0 - =": later("Choose a robot"),
    R: later("Restart"),
    H: later("Hint"),
    A: later("Show answer"),
  },
  [later("Edit and table")]: {
    "← ↑ ↓ →": later("Move the cursor"),
    "1–9": later("Choose a tool"),
    Enter: later("Paint, pick up, put down"),
    Esc: later("Put it back"),
    "Shift+→": later("Wall on that side, in Edit"),
  },
  [later("Learn and answers")]: {
    "← →": later("Step"),
    Space: later("Run or pause"),
    W: later("Finish the wave"),
    "Home End": later("First or last step"),
  },
  [later("Anywhere")]: {
    "Z Y": later("Undo, redo"),
    O: later("Open a puzzle"),
    "Ctrl+V": later("Paste a puzzle"),
    "?": later("Rules and keys"),
  },
};

export function helpDialog() {
  const entry = ([keys, meaning]) => [
    h(
      "dt",
      {},
      keys.split(" ").map((key) => h("kbd", {}, key)),
    ),
    h("dd", {}, say(meaning)),
  ];
  const section = ([name, keys]) =>
    group(say(name), h("dl.keys", {}, Object.entries(keys).map(entry)));
  return {
    title: say("Rules and keys"),
    content: [
      h(
        "ul.rules",
        {},
        RULES.map((rule) => h("li", {}, say(rule))),
      ),
      h("div.columns", {}, Object.entries(KEYS).map(section)),
    ],
  };
}
