// A game on a board, with its moves, variations, comments and glyphs.

import { catalogue } from "./api.js";
import { Board, marksOf } from "./board.js";
import { button, fill, h, iconButton, reveal } from "./dom.js";
import { openPosition } from "./intake.js";

const glyphOf = (nag) => catalogue.glyphs[nag] ?? { sign: `$${nag}`, meaning: `annotation ${nag}` };

function clockText(seconds) {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) =>
    String(Math.floor(part)).padStart(2, "0"),
  );
  return parts.join(":").replace(/^(00:)?0?/, "");
}

function details({ nags = [], clock, evaluation }) {
  const { mate, centipawns } = evaluation ?? {};
  return [
    ...nags.map(glyphOf).map(({ sign, meaning }) => `${sign} ${meaning}`),
    clock != null && `${clockText(clock)} on the clock`,
    evaluation && `evaluation ${mate == null ? (centipawns / 100).toFixed(2) : `mate in ${Math.abs(mate)}`}`,
  ].filter(Boolean);
}

export class Replay {
  nodes = [];
  at = 0;
  flipped = false;

  constructor() {
    this.board = new Board("Board");
    this.moves = h("div", { class: "moves", role: "group", "aria-label": "Moves" });
    this.explanation = h("div", { class: "explanation", "aria-live": "polite" });
    this.keys = {
      Home: () => this.select(0),
      ArrowLeft: () => this.select(this.node.parent),
      ArrowRight: () => this.select(this.node.children[0]),
      End: () => this.select(this.#endOf(this.at)),
      ArrowUp: () => this.#sideways(-1),
      ArrowDown: () => this.#sideways(1),
      f: () => ((this.flipped = !this.flipped), this.select(this.at)),
    };
    this.controls = h(
      "div",
      { class: "board-controls" },
      iconButton("flip", "Flip the board (F)", this.keys.f),
      h(
        "div",
        { class: "row" },
        iconButton("first", "Start (Home)", this.keys.Home),
        iconButton("previous", "Previous move (←)", this.keys.ArrowLeft),
        iconButton("next", "Next move (→)", this.keys.ArrowRight),
        iconButton("last", "End (End)", this.keys.End),
      ),
      iconButton("board", "Open this position in the editor", () =>
        openPosition(this.node.fen, this.flipped),
      ),
    );
  }

  get node() {
    return this.nodes[this.at];
  }

  #endOf(index) {
    while (this.nodes[index].children.length) index = this.nodes[index].children[0];
    return index;
  }

  /** Go to the neighbouring variation of the nearest move that has any. False lets the key scroll the page. */
  #sideways(step) {
    for (let index = this.at; index; index = this.nodes[index].parent) {
      const siblings = this.nodes[this.nodes[index].parent].children;
      if (siblings.length > 1) return this.select(siblings[siblings.indexOf(index) + step]);
      if (!this.nodes[index].aside) break;
    }
    return false;
  }

  #move(index, numbered) {
    const node = this.nodes[index];
    const glyphs = node.nags.map(glyphOf).map(({ sign, meaning }) => h("abbr", { title: meaning }, sign));
    const number =
      (numbered || node.preface || !node.number.endsWith("...")) &&
      h("span", { class: "number" }, node.number);
    node.element = button([number, node.label, glyphs], () => this.select(index), {
      class: "move",
      tabindex: -1,
    });
    const comment = (content) => content && [h("span", { class: "comment" }, content), " "];
    return [comment(node.preface), node.element, " ", comment(node.comment)];
  }

  /** The moves from a node's child on. The first move of a variation has no variations of its own. */
  #line(siblings) {
    const parts = [];
    for (let numbered = true; siblings.length; siblings = this.nodes[siblings[0]].children) {
      const [index, ...others] = siblings;
      parts.push(
        this.#move(index, numbered),
        others.map((other) => h("div", { class: "variation" }, this.#line([other]))),
      );
      numbered = Boolean(others.length || this.nodes[index].comment);
    }
    return parts;
  }

  /** `stay` keeps the selected move; otherwise the game shows at its start, or with `atEnd`, at its end. */
  show({ nodes, tags, status }, { stay, atEnd }) {
    this.nodes = nodes;
    nodes.forEach((node, parent) =>
      node.children.forEach((child, order) =>
        Object.assign(nodes[child], { parent, aside: node.aside || order > 0 }),
      ),
    );
    const ending =
      status === "error" ? "stops at the error" : tags.Result !== "*" && tags.Result?.replaceAll("1/2", "½");
    fill(
      this.moves,
      nodes[0].comment && h("span", { class: "comment" }, `${nodes[0].comment} `),
      this.#line(nodes[0].children),
      ending && h("span", { class: status === "error" ? "chip error" : "result" }, ending),
    );
    this.select(stay && nodes[this.at] ? this.at : atEnd ? this.#endOf(0) : 0);
  }

  select(index) {
    if (index === undefined) return;
    const slide = this.nodes[index].parent === this.at || this.node?.parent === index;
    const hadFocus = this.moves.contains(document.activeElement);
    this.moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.at = index;
    const { fen, uci, element, number, label, words } = this.node;
    element?.setAttribute("aria-current", "true");
    if (hadFocus) element?.focus({ preventScroll: true });
    reveal(this.moves, element);
    this.board.show({ fen, marks: marksOf(uci), flipped: this.flipped, slide });
    fill(
      this.explanation,
      index
        ? h("p", {}, h("b", {}, `${number} ${label}`), " ", words)
        : h("p", { class: "muted" }, "Step through the game with ← and →, or pick a move."),
      details(this.node).length > 0 && h("p", { class: "muted" }, details(this.node).join(" · ")),
    );
  }

  onKey(key) {
    return this.nodes.length > 0 && key in this.keys && this.keys[key]() !== false;
  }
}
