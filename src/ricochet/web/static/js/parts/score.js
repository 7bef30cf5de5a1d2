// The figures at the top of a panel. Par is one of them, with its search's progress.

import { html } from "../dom.js";
import { t } from "../language.js";
import { announce } from "../notices.js";
import { findPar, isUnderway, stopPar } from "../outcome.js";
import { follow, state } from "../store.js";
import { button } from "./controls.js";

// A search that ends sooner than this never shows itself, so the figure does not flicker.
const PATIENCE_MS = 120;

export function figure(name, label) {
  const value = html("output", { "aria-live": "off", "aria-label": label });
  const element = html(
    `div.score.${name}`,
    {},
    html("span", { "aria-hidden": true }, label),
    value,
  );
  return { element, value };
}

/** Par beside other figures. */
export function scoreboard(before, after, signal) {
  const par = figure("par", t("par"));
  const text = html("p");
  const stop = button("stop", t("search.stop"), stopPar);
  const retry = button("restart", t("search.retry"), findPar);
  const detail = html("div.search", { hidden: true }, text, stop, retry);
  const show = () => {
    const { status } = state.par;
    const before = par.value.textContent;
    par.value.textContent = parFigure(state.par);
    if (status !== "searching" && before && before !== par.value.textContent) {
      announce(describeOutcome(state.par) ?? `${t("par")} ${state.par.moves}`);
    }
    text.textContent = describeOutcome(state.par) ?? "";
    detail.hidden = !text.textContent;
    detail.dataset.status = status;
    stop.hidden = status !== "searching";
    retry.hidden = status !== "limit" && status !== "error";
  };
  let timer;
  const showSoon = () => {
    const searching = state.par.status === "searching";
    par.value.ariaBusy = String(searching);
    clearTimeout(timer);
    if (searching && !isUnderway(state.par)) timer = setTimeout(show, PATIENCE_MS);
    else show();
  };
  follow(["par"], showSoon, signal);
  const figures = [...before, par, ...after].map(({ element }) => element);
  return html("section.scoreboard", {}, html("div.scores", {}, figures), detail);
}

function parFigure({ status, moves, lower_bound }) {
  if (status === "solved") return moves;
  if (status === "unsolvable") return "∞";
  if (lower_bound) return `≥ ${lower_bound}`;
  return status === "searching" ? "…" : "?";
}

/** What there is to say of any outcome but a route. */
export function describeOutcome({ status, limit, lower_bound, states, compiling, error }) {
  if (status === "error") return error;
  if (status === "unsolvable") return t("search.unsolvable");
  if (status === "solved") return null;
  if (compiling) return t("search.compiling");
  const doing = status === "limit" ? t(`limit.${limit}`) : t("search.running", states);
  return lower_bound ? `${doing} ${t("search.bound", lower_bound)}` : doing;
}
