// Making elements. Strings only ever become text nodes, so no name can turn into markup.

/** An HTML element. `html("p.note.wide", {onclick, title}, ...children)` */
export function html(selector, attributes, ...children) {
  return build((tag) => document.createElement(tag), selector, attributes, children);
}

export function svg(selector, attributes, ...children) {
  const create = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  return build(create, selector, attributes, children);
}

/** Replace an element's children. Lists are flattened, and `false` and `null` left out. */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) fragment.append(child);
  }
  element.replaceChildren(fragment);
  return element;
}

export const byId = (id) => document.getElementById(id);

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Play an animation, unless the user has asked for less motion. */
export function animate(element, keyframes, timing) {
  if (!prefersStillness()) element.animate(keyframes, timing);
}

function build(create, selector, attributes, children) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (typeof value !== "boolean" || name.startsWith("aria-")) {
      element.setAttribute(name, value);
    } else element.toggleAttribute(name, value);
  }
  return children.length ? fill(element, children) : element;
}
