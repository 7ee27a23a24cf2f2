// The page is a function of the app's state. lit-html updates it in place, so a control keeps its focus and its
// caret, and it binds values as text, so users' text stays text.

export { html, nothing, render, svg } from "../vendor/lit-html/lit-html.js";
export { guard } from "../vendor/lit-html/directives/guard.js";
export { keyed } from "../vendor/lit-html/directives/keyed.js";
export { live } from "../vendor/lit-html/directives/live.js";
export { repeat } from "../vendor/lit-html/directives/repeat.js";
export { when } from "../vendor/lit-html/directives/when.js";

const painters = new Set();
let due = null;

/** `paint` runs at every redraw, until the function that is returned is called. */
export function onRedraw(paint) {
  painters.add(paint);
  redraw();
  return () => painters.delete(paint);
}

/** Bring the page up to date before the next event. The promise is for whoever needs the new elements. */
export function redraw() {
  return (due ??= Promise.resolve().then(() => {
    due = null;
    for (const paint of painters) paint();
  }));
}

export const find = (selector) => document.querySelector(selector);

export const classes = (...names) => names.filter(Boolean).join(" ");

/** Scroll a pane, and never the page, until a child shows. */
function reveal(pane, child) {
  if (!pane || !child) return;
  const outer = pane.getBoundingClientRect();
  const inner = child.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    pane.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    pane.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}

/** The same for two selectors, once the page is up to date. */
export const revealLater = (pane, child) => redraw().then(() => reveal(find(pane), find(`${pane} ${child}`)));

export const isShown = (view) => (location.hash || "#/read") === `#/${view}`;

export function go(view) {
  if (location.hash !== `#/${view}`) history.pushState(null, "", `#/${view}`);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
