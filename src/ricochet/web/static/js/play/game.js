// The player's game. The server says where each move would end, so a key answers at once.

import { call, latest } from "../api.js";
import { bump } from "../board/robots.js";
import { describeMove, robotName, t } from "../language.js";
import { announce } from "../notices.js";
import { solver } from "../outcome.js";
import { namesOf } from "../puzzle.js";
import { state, update, watch } from "../store.js";

const firstToMove = () =>
  state.played.at(-1)?.robot ?? state.puzzle.goal.robot ?? namesOf(state.puzzle)[0];

/** `onChange(what)` hears of "moves", "position", "outlook" and "selected". */
export function startGame(onChange, signal) {
  const nextSignal = latest(signal);
  const scout = solver((outlook) => change("outlook", outlook), signal);
  let asked;
  let queue = Promise.resolve();

  const game = {
    selected: firstToMove(),
    position: null, // {solved, slides}, once the server has answered.
    outlook: null, // The outcome of a search from here.
    start: restartSearches,
    inTurn,
    lookAhead() {
      const { puzzle, played } = state;
      if (played.length) scout.start({ puzzle, played });
    },
    stopLooking: scout.stop,
    select(name) {
      if (name === undefined) return;
      change("selected", name);
      announce(t("robot.named", robotName(name)));
    },
    move(direction, robot = game.selected) {
      inTurn(() => move(robot, direction));
    },
    undo: () => inTurn(() => takeBack(state.played.length - 1, t("play.undone"))),
    restart: () => inTurn(() => takeBack(0, t("play.restarted"))),
    backTo: (count) => inTurn(() => takeBack(count, t("play.undone"))),
  };

  function change(what, value) {
    game[what] = value;
    onChange(what);
  }

  /** Keys that come faster than the server's answers wait, and none is lost. */
  function inTurn(action) {
    queue = Promise.allSettled([queue])
      .then(() => asked)
      .then(() => signal.aborted || action());
  }

  function move(robot, direction) {
    if (!game.position) return restartSearches();
    if (game.position.solved) return;
    const slide = game.position.slides.find((s) => s.robot === robot && s.direction === direction);
    if (!slide.allowed) {
      bump(robot, direction);
      announce(t(`blocked.${slide.stopper}`));
      return;
    }
    const made = { robot, direction, to: slide.to };
    update({ played: [...state.played, made] });
    announce(`${state.played.length}. ${describeMove(made)}`);
  }

  function takeBack(count, message) {
    if (count < 0 || count >= state.played.length) return;
    game.selected = state.played[count].robot;
    update({ played: state.played.slice(0, count) });
    announce(message);
  }

  function restartSearches() {
    const { puzzle, played } = state;
    game.position = null;
    game.outlook = { status: "searching", lower_bound: 0 };
    const request = call("play", { puzzle, played }, nextSignal());
    const arrival = request.then((position) => change("position", position));
    asked = new Promise((resolve) => arrival.finally(resolve));
    scout.drop();
    onChange("moves");
    followPar();
  }

  /** Where even par is out of reach, only a wish for a hint starts another search. */
  function followPar() {
    if (!state.played.length) change("outlook", state.par);
    else if (state.par.status === "solved") game.lookAhead();
  }

  watch(["puzzle"], () => Object.assign(game, { selected: firstToMove() }), signal);
  watch(["puzzle", "played"], restartSearches, signal);
  watch(["par"], followPar, signal);
  return game;
}
