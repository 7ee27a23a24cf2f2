// The record under review, pages or text, with the current cell highlighted.

import { button, fill, h, iconButton, refill, reveal, svg } from "./dom.js";
import { marked, spanOf } from "./text-box.js";

const COPY_NAMES = ["First copy", "Second copy"];

const rectangle = ([x, y, width, height], attributes) =>
  svg("rect", { x, y, width, height, rx: height / 8, ...attributes });

const pageImage = ({ url, size: [width, height] }) =>
  svg("image", { href: url, width, height, preserveAspectRatio: "none" });

/** A part of a page, enlarged. */
export const crop = (page, box, label, ...extras) =>
  svg(
    "svg",
    { class: "crop", viewBox: box.join(" "), role: "img", "aria-label": label },
    pageImage(page),
    extras,
  );

/** A cell with a little of its surroundings, as writing seldom keeps to its box. */
export function handwriting(page, { box, written, missing }) {
  const [x, y, width, height] = box;
  const wide = Math.max(width * 1.25, height * 4.4);
  const high = Math.max(wide / 2.9, height * 1.5);
  const view = [x + (width - wide) / 2, y + (height - high) / 2, wide, high];
  const outline = missing
    ? svg("path", { d: `M${x} ${y}v${height}`, class: "gap" })
    : rectangle(box, { class: "outline" });
  return crop(page, view, `The handwriting, which looks like ${written || "nothing"}`, outline);
}

export class RecordPane {
  copy = 0;
  page = null;

  constructor(onPick) {
    this.onPick = onPick;
    this.tabs = h("div", { class: "row tabs", role: "group", "aria-label": "Pages" });
    this.pane = h("div", { class: "record-pane", tabindex: 0, role: "region", "aria-label": "The record" });
    this.zoom = iconButton("zoom", "Zoom (Z)", () => this.toggleZoom(), { "aria-pressed": false });
    this.element = h(
      "section",
      { class: "card record-card" },
      h("header", {}, this.tabs, this.zoom),
      this.pane,
    );
  }

  toggleZoom() {
    this.zoom.ariaPressed = this.pane.classList.toggle("zoomed");
    reveal(this.pane, this.pane.querySelector(".current"));
  }

  #tab(label, pressed, choose, title) {
    return button(label, () => (choose(), this.#render()), {
      class: "pill",
      "aria-pressed": pressed,
      "data-focus": label,
      title,
    });
  }

  /** Every cell in a copy that holds a move, and the current one whatever it holds. */
  #cells() {
    const { game, ply } = this;
    const wanted = (stop) => stop.ply === ply || stop.ply < game.stops.length || stop.state === "open";
    return game.stops.filter(wanted).flatMap((stop) =>
      stop.cells
        .filter((cell) => cell.copy === this.copy && (!cell.missing || stop.ply === ply))
        .map((cell) => ({
          cell,
          class: ["cell", stop.state, stop.ply === ply && "current"],
          onclick: () => this.onPick(stop.ply),
        })),
    );
  }

  #renderPage() {
    const { pages } = this.game;
    const page = pages[this.page];
    const nameOf = ({ copy }, at) => {
      const own = pages.filter((other) => other.copy === copy);
      const number = own.indexOf(pages[at]) + 1;
      if (own.length === pages.length) return own.length > 1 ? `Page ${number}` : "Scoresheet";
      return COPY_NAMES[copy] + (own.length > 1 ? `, p. ${number}` : "");
    };
    const turnTo = (at) => () => Object.assign(this, { page: at, copy: pages[at].copy });
    refill(
      this.tabs,
      pages.map((one, at) => this.#tab(nameOf(one, at), at === this.page, turnTo(at), one.name)),
    );
    // The picture stays in place while only the cells change, or it would flicker.
    if (this.pane.firstChild?.dataset?.url !== page.url) {
      const attributes = {
        viewBox: `0 0 ${page.size.join(" ")}`,
        role: "img",
        "aria-label": page.name,
        "data-url": page.url,
      };
      fill(this.pane, svg("svg", attributes, pageImage(page), svg("g")));
    }
    const cells = this.#cells().filter(({ cell }) => cell.page === this.page);
    fill(
      this.pane.querySelector("g"),
      cells.map(({ cell, ...attributes }) => rectangle(cell.box, attributes)),
    );
  }

  #renderText() {
    const content = this.texts[this.copy];
    const nameOf = (copy) => (this.texts.length > 1 ? COPY_NAMES[copy] : "The record");
    refill(
      this.tabs,
      this.texts.map((_, copy) => this.#tab(nameOf(copy), copy === this.copy, () => (this.copy = copy))),
    );
    const marks = this.#cells().map(({ cell, ...attributes }) => ({
      span: spanOf(content, { ...cell, written: "" }),
      ...attributes,
    }));
    const current = (mark) => Number(mark.class.includes("current"));
    fill(
      this.pane,
      h(
        "pre",
        {},
        marked(
          content,
          marks.filter(({ span }) => span).sort((one, other) => current(other) - current(one)),
        ),
      ),
    );
  }

  #render() {
    this.zoom.hidden = !this.game.pages.length;
    if (this.game.pages.length) this.#renderPage();
    else this.#renderText();
    reveal(this.pane, this.pane.querySelector(".current"));
  }

  /** `texts` holds the copies of a typed record. */
  show(game, ply, texts) {
    Object.assign(this, { game, ply, texts });
    if (this.copy >= game.languages.length) this.copy = 0;
    const cell = game.stops[ply - 1].cells.find(({ copy }) => copy === this.copy);
    this.page = cell?.page ?? game.pages.findLastIndex(({ copy }) => copy === this.copy);
    this.#render();
  }
}
