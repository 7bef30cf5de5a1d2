// How a game ends: on the goal, or trapped.

import { layers } from "../board/board.js";
import { COLOURS } from "../board/pieces.js";
import { cheer } from "../board/robots.js";
import { openChooser } from "../dialogs/open.js";
import { animate, fill, html } from "../dom.js";
import { t } from "../language.js";
import { announce } from "../notices.js";
import { isUnderway } from "../outcome.js";
import { button, note } from "../parts/controls.js";
import { state } from "../store.js";
import { goOnFrom } from "../table/rounds.js";

const CONFETTI = 36;
const SLIDE_MS = 250;

export function mountVerdict(game) {
  const element = html("div");
  function refresh() {
    const { position, outlook } = game;
    const solvable = state.par.status === "solved";
    // Until the server has answered, the last verdict stands, so that it does not flicker.
    const expectsNews = solvable && outlook.status === "searching" && !isUnderway(outlook);
    if (state.played.length && (!position || (expectsNews && !position.solved))) return;
    const trapped = solvable && outlook.status === "unsolvable";
    const next = position?.solved ? wonNote(game) : trapped && trappedNote();
    if ((next ? next.textContent : "") === element.textContent) return;
    fill(element, next);
    if (next) announce([...next.querySelectorAll("strong, p")].map((e) => e.textContent).join(" "));
  }
  return { element, refresh };
}

function wonNote(game) {
  const { played, par, puzzle } = state;
  const extra = par.status === "solved" ? played.length - par.moves : null;
  const onward = puzzle.targets.length
    ? button("target", t("table.next"), () => goOnFrom(played), "primary")
    : button("open", t("play.another"), openChooser, "primary");
  return note(
    "good",
    t(extra === 0 ? "won.perfect" : "won"),
    t("won.detail", played.length, extra),
    onward,
    extra > 0 && button("restart", t("play.again"), game.restart),
  );
}

const trappedNote = () => note("bad", t("trapped"), t("trapped.detail"));

export function celebrate() {
  const { played, puzzle } = state;
  const [row, col] = puzzle.goal.cell;
  const bits = Array.from({ length: CONFETTI }, (_, index) =>
    html(`i.${COLOURS[index % 4]}`, { "--row": row, "--col": col }),
  );
  fill(layers.confetti, bits);
  cheer(played.at(-1).robot, SLIDE_MS);
  for (const [index, bit] of bits.entries()) {
    const [angle, reach] = [(index / CONFETTI) * 2 * Math.PI, 60 + Math.random() * 90];
    const flight = {
      translate: ["0 0", `${Math.cos(angle) * reach}px ${Math.sin(angle) * reach}px`],
      rotate: ["0turn", `${Math.random() * 2 - 1}turn`],
      opacity: [1, 1, 1, 0],
    };
    animate(bit, flight, { duration: 950, delay: SLIDE_MS, easing: "cubic-bezier(.1,.7,.3,1)" });
  }
}
