// A paste or a dropped file opens anywhere on the page.

import { inTurn } from "./actions.js";
import { isTyping } from "./keys.js";
import { open } from "./opening.js";
import { state, update } from "./state/state.js";
import { say } from "./words.js";

export function acceptPastesAndDrops() {
  document.addEventListener("paste", (event) => {
    if (!isTyping(event.target)) take(event, event.clipboardData);
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.dataset.dropping = say("Drop the file to open it");
  });
  document.addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) delete document.body.dataset.dropping;
  });
  document.addEventListener("drop", (event) => {
    delete document.body.dataset.dropping;
    if (event.dataTransfer.files.length) take(event, event.dataTransfer);
  });
}

/** The legend counts only while it is in sight. */
function take(event, transfer) {
  const source = transfer.files[0] ?? transfer.getData("text/plain");
  if (!source) return;
  event.preventDefault();
  const legend = state.dialog === "open" ? state.forms.legend : "";
  inTurn(async () => {
    await open(source, legend);
    update({ dialog: null });
  });
}
