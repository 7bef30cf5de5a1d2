// A paste or a dropped file opens anywhere on the page.

import { open } from "./current.js";
import { isTyping } from "./keys.js";
import { t } from "./language.js";

export function acceptPastesAndDrops() {
  document.addEventListener("paste", (event) => {
    if (!isTyping(event.target)) take(event, event.clipboardData);
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.dataset.dropping = t("open.drop");
  });
  document.addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) delete document.body.dataset.dropping;
  });
  document.addEventListener("drop", (event) => {
    delete document.body.dataset.dropping;
    if (event.dataTransfer.files.length) take(event, event.dataTransfer);
  });
}

function take(event, transfer) {
  const source = transfer.files[0] ?? transfer.getData("text/plain");
  if (!source) return;
  event.preventDefault();
  document.querySelector("dialog")?.close();
  open(source);
}
