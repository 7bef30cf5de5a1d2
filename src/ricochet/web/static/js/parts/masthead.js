// The top of the page: the views' tabs, and what applies to them all.

import { openExport } from "../dialogs/export.js";
import { openHelp } from "../dialogs/help.js";
import { openChooser } from "../dialogs/open.js";
import { byId, fill, html } from "../dom.js";
import { switchLanguage, t } from "../language.js";
import { prefer, preference } from "../preferences.js";
import { follow, state, update } from "../store.js";
import { button, iconButton, pressable } from "./controls.js";
import { icon } from "./icons.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", applyTheme);

export function applyTheme() {
  const system = systemIsDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = preference("theme") ?? system;
}

export function mountMasthead(views, remountPage, signal) {
  const changeLanguage = () => {
    switchLanguage();
    remountPage();
    byId("language").focus();
  };
  const changeTheme = () => {
    prefer("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
    applyTheme();
  };
  const themeLabels = { title: t("theme"), "aria-label": t("theme") };
  fill(
    byId("masthead"),
    html("div.brand", {}, html("img", { src: "icon.svg", alt: "" }), html("span", {}, "Ricochet")),
    tabs(views, signal),
    html(
      "div.actions",
      {},
      button("open", t("open"), openChooser, "quiet"),
      button("export", t("export"), openExport, "quiet"),
      pressable("quiet", { id: "language" }, changeLanguage, t("otherLanguage")),
      pressable("square.quiet.theme", themeLabels, changeTheme, icon("dark"), icon("light")),
      iconButton("help", t("help"), openHelp, "square.quiet"),
    ),
  );
}

/** Each tab is a stop of the Tab key, because the arrow keys belong to the board. */
function tabs(views, signal) {
  const buttons = views.map((view) => {
    const attributes = { id: `tab-${view}`, role: "tab", "aria-controls": "panel" };
    return pressable("tab", attributes, () => update({ view }), icon(view), t(`view.${view}`));
  });
  const showChosen = () => {
    for (const [index, view] of views.entries()) {
      buttons[index].ariaSelected = String(view === state.view);
    }
  };
  follow(["view"], showChosen, signal);
  return html("div.tabs", { role: "tablist" }, buttons);
}
