// Buttons and fields.

import { html } from "../dom.js";
import { icon } from "./icons.js";

export function button(iconName, label, action, className = "plain") {
  return pressable(className, {}, action, iconName && icon(iconName), html("span", {}, label));
}

export function iconButton(iconName, label, action, className = "square") {
  return pressable(className, { title: label, "aria-label": label }, action, icon(iconName));
}

export function pressable(className, attributes, action, ...children) {
  const onclick = (event) => event.currentTarget.ariaDisabled !== "true" && action();
  return html(`button.${className}`, { type: "button", onclick, ...attributes }, children);
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(element, enabled) {
  element.ariaDisabled = String(!enabled);
}

/** A row of buttons of which one is pressed. Each option is `{value, label, content}`. */
export function choice(className, label, options, onChoose) {
  const buttons = options.map((option) => {
    const attributes = { title: option.label, "aria-label": option.label };
    const choose = () => onChoose(option.value);
    return pressable("option", attributes, choose, option.content ?? option.label);
  });
  return {
    element: html(`div.${className}`, { role: "group", "aria-label": label }, buttons),
    show(value) {
      for (const [index, option] of options.entries()) {
        buttons[index].ariaPressed = String(option.value === value);
      }
    },
  };
}

export function toggle(label, onToggle) {
  const onchange = () => onToggle(input.checked);
  const input = html("input", { type: "checkbox", role: "switch", onchange });
  return { element: html("label.toggle", {}, html("span", {}, label), input), input };
}

/** A whole number. What is typed outside the range is brought into it, and a blank stays blank. */
export function numberField(label, { min, max }, onChange) {
  const onchange = () => {
    if (input.value) input.value = Math.max(min, Math.min(max, Math.round(input.value)));
    onChange();
  };
  const input = html("input", { type: "number", min, max, onchange });
  return { element: html("label.field", {}, html("span", {}, label), input), input };
}

export const row = (...children) => html("div.row", {}, children);

export const group = (title, ...children) =>
  html("section.group", {}, title && html("h2", {}, title), children);

/** A message in a tone: "plain", "good" or "bad". */
export const note = (tone, title, text, ...actions) =>
  html(
    `div.note.${tone}`,
    {},
    title && html("strong", {}, title),
    text && html("p", {}, text),
    actions.length > 0 && row(actions),
  );
