// A panel whose controls give way to the answer when it is asked for.

import { latest } from "../api.js";
import { clearOverlays } from "../board/board.js";
import { byId, fill, html } from "../dom.js";
import { bindKeys } from "../keys.js";
import { t } from "../language.js";
import { follow, state, watch } from "../store.js";
import { mountAnswer } from "./answer.js";
import { button, enable } from "./controls.js";

/** `mountControls(answerButton, signal)` makes the controls. `answer` goes to `mountAnswer`. */
export function withAnswer(mountControls, answer, signal) {
  const element = html("div.stack");
  const nextSignal = latest(signal);
  let shown = false;

  function mount(wanted) {
    const hadFocus = element.contains(document.activeElement);
    const lifetime = nextSignal();
    shown = wanted;
    clearOverlays();
    if (shown) fill(element, mountAnswer({ ...answer, onClose: () => mount(false) }, lifetime));
    else fill(element, mountControls(answerButton(lifetime), lifetime));
    if (hadFocus) byId("board").focus({ preventScroll: true });
  }

  function answerButton(lifetime) {
    const known = () => state.par.status === "solved";
    const ask = button("eye", t("answer.show"), () => mount(true));
    follow(["par"], () => enable(ask, known()), lifetime);
    bindKeys({ a: () => known() && mount(true) }, lifetime);
    return ask;
  }

  watch(["puzzle"], () => shown && mount(false), signal);
  mount(false);
  return element;
}
