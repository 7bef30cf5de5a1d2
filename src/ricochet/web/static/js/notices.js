// Telling the user: a toast for the eye, announcements for screen readers.

import { byId, fill, html } from "./dom.js";
import { t } from "./language.js";
import { iconButton } from "./parts/controls.js";

const TOAST_MS = 4000;
const TOAST_MS_A_LETTER = 60;
const KEPT_ANNOUNCEMENTS = 3;
let timer;

export function toast(message, tone = "plain") {
  const close = () => fill(byId("toast"));
  const text = html("p", {}, message);
  fill(byId("toast"), html(`div.${tone}`, {}, text, iconButton("close", t("close"), close)));
  clearTimeout(timer);
  timer = setTimeout(close, TOAST_MS + message.length * TOAST_MS_A_LETTER);
}

/** Each message is a new node, so that one that repeats is read again. */
export function announce(message) {
  const announcer = byId("announcer");
  announcer.append(html("p", {}, message));
  if (announcer.children.length > KEPT_ANNOUNCEMENTS) announcer.firstChild.remove();
}
