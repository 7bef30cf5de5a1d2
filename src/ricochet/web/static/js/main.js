// Starts the page, and keeps the chosen view on it.

import { keepAddressFresh, readAddress } from "./address.js";
import { ApiError, call, latest, wasAborted } from "./api.js";
import { clearOverlays, keepBoardFresh } from "./board/board.js";
import { open } from "./current.js";
import { openHelp } from "./dialogs/help.js";
import { openChooser } from "./dialogs/open.js";
import { byId, fill } from "./dom.js";
import { mountEdit } from "./edit/view.js";
import { EXAMPLES } from "./examples.js";
import { acceptPastesAndDrops } from "./intake.js";
import { bindKeys } from "./keys.js";
import { language, t } from "./language.js";
import { mountLearn } from "./learn/view.js";
import { toast } from "./notices.js";
import { keepParFresh } from "./outcome.js";
import { mountCaption } from "./parts/caption.js";
import { applyTheme, mountMasthead } from "./parts/masthead.js";
import { mountPlay } from "./play/view.js";
import { follow, state } from "./store.js";
import { mountTable } from "./table/view.js";

// A view returns its panel, and keeps it and the board fresh until its signal aborts.
const VIEWS = { play: mountPlay, edit: mountEdit, table: mountTable, learn: mountLearn };
const viewNames = Object.keys(VIEWS);
const nextPage = latest();

/** Everything that holds words. It is built again when the language changes. */
function mountPage() {
  const signal = nextPage();
  const nextView = latest(signal);
  document.documentElement.lang = language();
  mountMasthead(viewNames, mountPage, signal);
  mountCaption(signal);
  follow(["view"], () => mountView(nextView()), signal);
}

function mountView(signal) {
  clearOverlays();
  document.body.dataset.view = state.view;
  byId("guide").textContent = t(`guide.${state.view}`);
  byId("panel").setAttribute("aria-labelledby", `tab-${state.view}`);
  fill(byId("panel"), VIEWS[state.view](signal));
}

/** What the server was started with, or else an example. */
async function openFirst() {
  const { view, lines } = await call("start");
  await open(lines.join("\n") || EXAMPLES.warmUp, { view });
}

function report(error) {
  toast(error.message, "bad");
  return false;
}

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof ApiError) report(event.reason);
  if (event.reason instanceof ApiError || wasAborted(event.reason)) event.preventDefault();
});

applyTheme();
keepParFresh();
keepBoardFresh();
keepAddressFresh();
if (!(await readAddress(viewNames).catch(report))) await openFirst();
mountPage();
acceptPastesAndDrops();
bindKeys({ "?": openHelp, o: openChooser });
addEventListener("hashchange", () => readAddress(viewNames));
