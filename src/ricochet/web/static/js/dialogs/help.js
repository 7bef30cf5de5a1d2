// The rules in brief, and the keys.

import { html } from "../dom.js";
import { t } from "../language.js";
import { group } from "../parts/controls.js";
import { openDialog } from "./dialog.js";

const KEYS = {
  play: { "← ↑ ↓ →": "slide", "1–8": "robot", Z: "undo", R: "restart", H: "hint", A: "answer" },
  edit: { "← ↑ ↓ →": "cursor", "1–6": "tool", Enter: "use", "Shift+→": "wall", "Z Y": "history" },
  learn: { "← →": "step", Space: "autoplay", W: "wave", "Home End": "ends" },
  anywhere: { O: "open", "Ctrl+V": "paste", "?": "help" },
};

export function openHelp() {
  const entry = ([keys, meaning]) => [
    html(
      "dt",
      {},
      keys.split(" ").map((key) => html("kbd", {}, key)),
    ),
    html("dd", {}, t(`key.${meaning}`)),
  ];
  const section = ([name, keys]) =>
    group(t(`keys.${name}`), html("dl.keys", {}, Object.entries(keys).map(entry)));
  const rules = t("help.rules").map((rule) => html("li", {}, rule));
  openDialog(
    t("help"),
    html("ul.rules", {}, rules),
    html("div.columns", {}, Object.entries(KEYS).map(section)),
  );
}
