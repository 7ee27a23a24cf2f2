// Shows the view that the address names, and hands it the keys.

import { isSite } from "./parts/back-end.js";
import { resumeShoot } from "./parts/camera.js";
import { iconButton } from "./parts/controls.js";
import { quitButton, resumeLastView, warnIfMoved } from "./parts/desktop.js";
import { find, go, html, isShown, nothing, onRedraw, redraw, render } from "./parts/dom.js";
import { listenForFiles } from "./parts/drops.js";
import { earlierDialog } from "./parts/earlier-dialog.js";
import { icon } from "./parts/icons.js";
import { resumeReading } from "./parts/intake.js";
import { languageButton } from "./parts/language-dialog.js";
import { t } from "./parts/language.js";
import { notationButton } from "./parts/notation-dialog.js";
import { onDisplayChange } from "./parts/settings.js";
import * as board from "./views/board.js";
import * as book from "./views/book.js";
import * as fetchGames from "./views/fetch.js";
import * as practice from "./views/practice.js";
import * as read from "./views/read.js";
import * as review from "./views/review.js";
import * as sheets from "./views/sheets.js";
import { works } from "./work/works.js";

// A view exports its title and view(). It may export show(), which runs when it comes up; onKey(key), which says if it
// took the key; and, if it has work, step(direction), which undoes (-1) or redoes (1).
const VIEWS = { read, review, book, board, fetch: fetchGames, practice, sheets };
const main = find("main");
let name = null;

function paint() {
  const link = ([id, { title }]) =>
    html`<a href="#/${id}" aria-label=${title} aria-current=${id === name ? "page" : nothing}
      >${icon(id)}<span>${title}</span></a
    >`;
  const stepper = (direction, image, label) =>
    works[name] &&
    iconButton(image, label, () => VIEWS[name].step(direction), { disabled: !works[name].beside(direction) });
  render(Object.entries(VIEWS).map(link), find("nav"));
  render(
    [
      stepper(-1, "undo", t("Undo (Ctrl-Z)")),
      stepper(1, "redo", t("Redo (Ctrl-Y)")),
      iconButton("earlier", t("Earlier work"), earlierDialog),
      notationButton(),
      languageButton(),
      quitButton(),
    ],
    find(".top-tools"),
  );
  render(VIEWS[name].view(), main);
}

/** Where the names do not all fit, only the current view shows its own. */
function fitTabs() {
  const tabs = find("nav");
  tabs.classList.remove("crowded");
  tabs.classList.toggle("crowded", [...tabs.querySelectorAll("span")].some((one) => one.scrollWidth > one.clientWidth));
}

function route() {
  const before = name;
  name = Object.keys(VIEWS).find(isShown) ?? "read";
  document.title = `${VIEWS[name].title} · movetext`;
  if (name !== before) {
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  VIEWS[name].show?.();
  redraw();
}

/** Ctrl-Z is the view's, except in a field whose text is no part of the work. */
function onShortcut(event) {
  const direction = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key.toLowerCase()];
  if (!direction || !works[name] || event.target.closest("dialog, [type=search], form")) return;
  event.preventDefault();
  VIEWS[name].step(direction);
}

function onKey(event) {
  if (event.defaultPrevented || event.altKey) return;
  if (event.ctrlKey || event.metaKey) return onShortcut(event);
  const typing = event.target.closest("input, textarea, select") || find("dialog[open]");
  const activating = ["Enter", " "].includes(event.key) && event.target.closest("button, a, summary");
  if (event.repeat && !event.key.startsWith("Arrow")) {
    if (activating) event.preventDefault(); // a held key must not settle doubt after doubt
    return;
  }
  if (typing || activating) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "u" && works[name]) VIEWS[name].step(event.shiftKey ? 1 : -1);
  else if (VIEWS[name].onKey?.(key)) event.preventDefault();
}

/** A control that was used with the pointer gives the keys back to the view. One reached by Tab keeps them. */
function releaseClickedControls() {
  let pointing = false;
  const release = (kinds) => () => {
    const control = document.activeElement;
    if (pointing && control.matches(kinds) && !control.closest("dialog")) control.blur();
  };
  addEventListener("pointerdown", () => (pointing = true), true);
  addEventListener("keydown", () => (pointing = false), true);
  addEventListener("click", release("button, a, summary, [type=checkbox]"));
  addEventListener("change", release("select"));
}

addEventListener("hashchange", route);
addEventListener("keydown", onKey);
addEventListener("earlierwanted", earlierDialog);
addEventListener("undo", ({ detail: view }) => (view === name || go(view), VIEWS[view].step(-1)));
find("nav").ariaLabel = t("Views");
document.body.dataset.dropWords = t("Drop to read");
onDisplayChange(route);
releaseClickedControls();
listenForFiles();
warnIfMoved();
resumeLastView();
route();
onRedraw(paint);
addEventListener("resize", fitTabs);
redraw().then(fitTabs);
resumeReading(resumeShoot);
if (isSite) import("./site/page.js");
