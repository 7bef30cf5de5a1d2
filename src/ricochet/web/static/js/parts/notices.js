// Telling the user: a notice for the eye, announcements for screen readers.

import { h } from "../dom.js";
import { AwayError } from "../server/api.js";
import { isAway, retryFailed } from "../server/replies.js";
import { state, update } from "../state/state.js";
import { say } from "../words.js";
import { button, iconButton } from "./controls.js";

/** A notice lasts until the next step. That the server is away shows for as long as it is. */
export function drawNotice() {
  const away = isAway() && { text: new AwayError().message, tone: "bad", retry: retryFailed };
  const { text, tone, retry } = state.notice ?? (away || {});
  const close = () => update({ notice: null });
  const again = () => {
    close();
    retryFailed();
    retry();
  };
  const action = retry
    ? button("restart", say("Retry"), again)
    : iconButton("close", say("Close"), close);
  return h(
    "div",
    { id: "toast", role: "alert" },
    text && h(`div.${tone}`, {}, h("p", {}, text), action),
  );
}

/** Each message is a new node, so that one that repeats is read again. */
export function drawAnnouncer() {
  const { text, number } = state.heard;
  return h("div.unseen", { id: "announcer", role: "log" }, h("p", { key: number }, text));
}
