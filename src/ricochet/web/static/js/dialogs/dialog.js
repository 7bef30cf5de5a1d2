// A modal dialog that exists only while it is open.

import { html } from "../dom.js";
import { t } from "../language.js";
import { iconButton } from "../parts/controls.js";

export function openDialog(title, ...content) {
  const close = iconButton("close", t("close"), () => dialog.close(), "square.quiet");
  const dialog = html(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onpointerdown: (event) => event.target === dialog && dialog.close(),
    },
    html("header", {}, html("h2", {}, title), close),
    html("div.content", {}, content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A signal that aborts when the dialog closes. */
export function whileOpen(dialog) {
  const controller = new AbortController();
  dialog.addEventListener("close", () => controller.abort());
  return controller.signal;
}
