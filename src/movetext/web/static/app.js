// Shows the view that the address names, and hands it the keys.

import { h, icon } from "./parts/dom.js";
import { listenForFiles } from "./parts/intake.js";
import { notationButton } from "./parts/notation-dialog.js";
import { report } from "./parts/notices.js";
import { onDisplayChange } from "./parts/settings.js";
import * as board from "./views/board.js";
import * as fetchGames from "./views/fetch.js";
import * as practice from "./views/practice.js";
import * as read from "./views/read.js";
import * as review from "./views/review.js";
import * as sheets from "./views/sheets.js";

// A view exports its title, its element and show(), and may export onKey(key), which says if it took the key.
const VIEWS = { read, review, board, fetch: fetchGames, practice, sheets };
const main = document.querySelector("main");
const links = Object.entries(VIEWS).map(([name, view]) =>
  h("a", { href: `#/${name}` }, icon(name), h("span", {}, view.title)),
);
let current;

function route() {
  const name = Object.keys(VIEWS).find((known) => location.hash === `#/${known}`) ?? "read";
  current = VIEWS[name];
  document.title = `${current.title} · movetext`;
  for (const link of links) link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  if (main.firstChild !== current.element) {
    main.replaceChildren(current.element);
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  current.show();
}

function onKey(event) {
  const typing = event.target.closest("input, textarea, select, dialog");
  const activating = ["Enter", " "].includes(event.key) && event.target.closest("button, a, summary");
  if (typing || activating || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
    return;
  if (event.repeat && !event.key.startsWith("Arrow")) return; // a held key must not settle doubt after doubt
  if (current.onKey?.(event.key.length === 1 ? event.key.toLowerCase() : event.key)) event.preventDefault();
}

document.querySelector("nav").append(...links);
document.querySelector(".top-tools").append(notationButton());
addEventListener("hashchange", route);
addEventListener("keydown", onKey);
addEventListener("unhandledrejection", (event) => report(event));
onDisplayChange(() => current.show());
listenForFiles();
route();
