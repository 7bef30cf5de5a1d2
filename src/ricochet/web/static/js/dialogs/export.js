// Taking the puzzle elsewhere: copy it or save it, in any form that can hold it.

import { ApiError, call, latest } from "../api.js";
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { button, choice, enable, note, row, toggle } from "../parts/controls.js";
import { state } from "../store.js";
import { openDialog, whileOpen } from "./dialog.js";

const EXTENSIONS = {
  grid: "txt",
  json: "json",
  array: "txt",
  "game-id": "txt",
  svg: "svg",
  line: "txt",
};

export function openExport() {
  const options = Object.keys(EXTENSIONS).map((value) => ({ value, label: t(`format.${value}`) }));
  const formats = choice("segments", t("export.format"), options, showAs);
  const withRoute = toggle(t("export.route"), () => showAs("svg"));
  const preview = html("div.export", { "aria-live": "polite" });
  const copy = button("copy", t("export.copy"), copyText, "primary");
  const save = button("download", t("export.save"), saveFile);
  const dialog = openDialog(
    t("export"),
    formats.element,
    preview,
    row(withRoute.element, save, copy),
  );
  const nextSignal = latest(whileOpen(dialog));
  let shown = null;

  async function showAs(to) {
    const { puzzle, par } = state;
    const route = to === "svg" && withRoute.input.checked ? par.route : [];
    formats.show(to);
    offer(null);
    withRoute.element.hidden = to !== "svg" || par.status !== "solved";
    try {
      const { text } = await call("export", { puzzle, to, route }, nextSignal());
      offer({ to, text });
      fill(preview, to === "svg" ? picture(text) : textBox(text));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(preview, note("plain", t("export.refused"), error.message));
    }
  }

  function offer(exported) {
    shown = exported;
    copy.lastChild.textContent = t("export.copy");
    for (const action of [copy, save]) enable(action, shown !== null);
  }

  async function copyText() {
    const copied = navigator.clipboard.writeText(shown.text).then(() => "export.copied");
    copy.lastChild.textContent = t(await copied.catch(() => "export.uncopied"));
  }

  function saveFile() {
    const href = URL.createObjectURL(new Blob([shown.text]));
    html("a", {
      href,
      download: `${state.puzzle.name ?? "puzzle"}.${EXTENSIONS[shown.to]}`,
    }).click();
    dialog.addEventListener("close", () => URL.revokeObjectURL(href));
  }

  showAs("json");
}

const picture = (text) =>
  html("img", { src: `data:image/svg+xml,${encodeURIComponent(text)}`, alt: t("format.svg") });

const textBox = (text) =>
  html("textarea", { readonly: true, rows: 12, "aria-label": t("export.text") }, text);
