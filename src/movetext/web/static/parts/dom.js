// Elements are built from nodes and text, never from markup, so that users' text stays text.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export const h = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace an element's children. Lists are flattened, and false, null and "" are left out. */
export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

/** Fill an element anew; the focus goes back to the child with the same data-focus, or else to `fallback`. */
export function refill(element, children, fallback = document.querySelector("main")) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, children);
  if (!focused || focused.isConnected) return;
  const name = focused.dataset.focus;
  const twin = name && element.querySelector(`[data-focus="${CSS.escape(name)}"]:not(:disabled)`);
  (twin || fallback).focus({ preventScroll: true });
}

const ICONS = {
  read: "M5 4h14v16H5zM9 9h6M9 13h6M9 17h3",
  review: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM21 21l-5-5M8 11l2.200 2.200L14 9",
  board: "M4 4h16v16H4zM12 4v16M4 12h16M4 8l4-4M4 12l8-8M8 12l4-4M12 16l4-4M12 20l8-8M16 20l4-4",
  fetch: "M7 17a4.500 4.500 0 0 1-.5-9 6 6 0 0 1 11.500 1 4 4 0 0 1-1 8M12 12v9M9 18l3 3 3-3",
  practice: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  sheets: "M7 9V3h10v6M7 17H4V9h16v8h-3M7 14h10v7H7z",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  first: "M7 6v12M17 6l-6 6 6 6",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  check: "M5 13l4.500 4.500L19 7",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  zoom: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM21 21l-5-5M8 11h6M11 8v6",
  plus: "M12 5v14M5 12h14",
  away: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
  move: "M6 3l13 9-6 1.500L10 20z",
  erase: "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

export const button = (content, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, content);

export const iconButton = (name, label, onclick, attributes = {}) =>
  button(icon(name), onclick, { class: "quiet square", "aria-label": label, title: label, ...attributes });

export const field = (label, control, attributes = {}) =>
  h("label", { class: "field", ...attributes }, h("span", {}, label), control);

export const key = (name) => h("kbd", { "aria-hidden": true }, name);

/** `choices` is a list of [value, label]. */
export function select(choices, value, onchange, attributes = {}) {
  const options = choices.map(([choice, label]) =>
    h("option", { value: choice, selected: choice === value }, label),
  );
  return h("select", { onchange: (event) => onchange(event.target.value), ...attributes }, options);
}

/** A text input for notation, which no keyboard may correct. */
export const literalInput = (attributes) =>
  h("input", {
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    ...attributes,
  });

export function form(onsubmit, attributes, ...children) {
  const element = h("form", attributes, children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onsubmit();
  });
  return element;
}

/** Scroll a pane, and never the page, until a child shows. */
export function reveal(pane, child) {
  if (!child) return;
  const outer = pane.getBoundingClientRect();
  const inner = child.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    pane.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    pane.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}

export function go(view) {
  if (location.hash === `#/${view}`) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = `#/${view}`;
}
