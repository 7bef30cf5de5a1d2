// Opening a puzzle: an example, a new one, a paste or a file.

import { ApiError, latest, search } from "../api.js";
import { open, read, show } from "../current.js";
import { fill, html } from "../dom.js";
import { EXAMPLES } from "../examples.js";
import { t } from "../language.js";
import { button, group, note, pressable } from "../parts/controls.js";
import { thumbnail } from "../parts/thumbnail.js";
import { openDialog, whileOpen } from "./dialog.js";

const LEVELS = {
  easy: { rows: 7, cols: 7, moves: [5, 7] },
  medium: { rows: 10, cols: 10, moves: [10, 14] },
  hard: { rows: 12, cols: 12, moves: [20, 26] },
  fiendish: { rows: 16, cols: 16, moves: [40, 60] },
};
const DEALS = {
  easy: { standard: true, moves: [3, 5] },
  medium: { standard: true, moves: [6, 8] },
  hard: { standard: true, moves: [9, 12] },
  fiendish: { standard: true, moves: [13, 18] },
};

export function openChooser() {
  const [pasteTrouble, progress] = [
    html("div", { role: "alert" }),
    html("div", { role: "status" }),
  ];

  /** A failure shows in the dialog, which stays open over the present board. */
  async function attempt(place, opening) {
    try {
      await opening;
      dialog.close();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(place, note("bad", null, error.message));
      place.scrollIntoView({ block: "nearest" });
    }
  }

  async function generate(wishes) {
    const showProgress = ({ compiling }) => {
      const words = t(compiling ? "search.compiling" : "open.generating");
      if (progress.textContent !== words) fill(progress, note("plain", null, words));
    };
    show(await search("generate", wishes, nextSignal(), showProgress));
  }

  const difficulties = (title, presets) => {
    const option = ([name, wishes]) => {
      const par = html("small", {}, `${t("par")} ${wishes.moves.join("–")}`);
      const action = () => attempt(progress, generate(wishes));
      return pressable("preset", {}, action, t(`difficulty.${name}`), " ", par);
    };
    const attributes = { role: "group", "aria-label": title };
    return group(title, html("div.row", attributes, Object.entries(presets).map(option)));
  };

  const dialog = openDialog(
    t("open.title"),
    pasteBox((source) => attempt(pasteTrouble, open(source)), pasteTrouble),
    group(
      t("open.examples"),
      gallery((line) => attempt(progress, open(line))),
    ),
    html(
      "div.columns",
      {},
      difficulties(t("open.level"), LEVELS),
      difficulties(t("open.deal"), DEALS),
    ),
    progress,
  );
  const nextSignal = latest(whileOpen(dialog));
}

function pasteBox(onOpen, trouble) {
  const onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) onOpen(text.value);
  };
  const text = html("textarea", {
    rows: 3,
    spellcheck: "false",
    // On a phone the keyboard would cover the examples.
    autofocus: matchMedia("(pointer: fine)").matches,
    placeholder: t("open.placeholder"),
    "aria-label": t("open.paste"),
    onkeydown,
  });
  const onchange = () => {
    onOpen(file.files[0]);
    file.value = "";
  };
  const file = html("input", { type: "file", hidden: true, onchange });
  const actions = html(
    "div.stack",
    {},
    button(null, t("open.text"), () => onOpen(text.value), "primary"),
    button("open", t("open.file"), () => file.click()),
  );
  return group(t("open.paste"), html("div.paste", {}, text, actions, file), trouble);
}

function gallery(onOpen) {
  const card = ([name, line]) => {
    const picture = html("div.picture");
    read(line).then(({ board }) => {
      fill(picture, thumbnail(board.puzzle, { symbols: board.table?.symbols }));
    });
    const label = html("span", {}, t(`example.${name}`));
    return pressable("card", {}, () => onOpen(line), picture, label);
  };
  return html("div.gallery", {}, Object.entries(EXAMPLES).map(card));
}
