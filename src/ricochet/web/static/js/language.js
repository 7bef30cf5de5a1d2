// The page's words, in English or Korean.

import { prefer, preference } from "./preferences.js";
import en from "./words/en.js";
import ko from "./words/ko.js";

const WORDS = { en, ko };

export function language() {
  const wishes = [preference("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((wish) => Object.hasOwn(WORDS, wish)) ?? "en";
}

export function switchLanguage() {
  prefer("language", language() === "en" ? "ko" : "en");
}

/** The words for `key`. Some are functions of `values`. */
export function t(key, ...values) {
  const words = WORDS[language()][key];
  if (words === undefined) throw new Error(`no words for ${key}`);
  return typeof words === "function" ? words(...values) : words;
}

/** Robots named after a colour are translated. Any other name is the author's own. */
export const robotName = (name) => WORDS[language()][`colour.${name}`] ?? name;

export const cellName = ([row, col]) => `[${row},\u00a0${col}]`;

export const describeMove = ({ robot, direction, to }) =>
  t("move.made", robotName(robot), t(`direction.${direction}`), t("cell.spoken", ...to));
