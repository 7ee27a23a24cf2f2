// The board. cm-chessboard draws, slides and drags the pieces; the squares beneath them are buttons,
// which carry the marks and serve keyboards and screen readers.

import { Chessboard, INPUT_EVENT_TYPE } from "../vendor/cm-chessboard/Chessboard.js";
import { classes, html, nothing, render, svg } from "./dom.js";
import { tAs } from "./language.js";
import { SQUARES, cellOf, piecesOf, placementOf } from "./placement.js";
import { pieceName } from "./words.js";

export const PIECES = new URL("../vendor/pieces.svg", import.meta.url).href;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const still = matchMedia("(prefers-reduced-motion: reduce)");

export const pieceImage = (letter) =>
  html`<svg class="piece-image" viewBox="0 0 40 40" aria-hidden="true">
    <use href="${PIECES}#${letter < "a" ? "w" : "b"}${letter.toLowerCase()}" />
  </svg>`;

export const ends = (uci) => [uci.slice(0, 2), uci.slice(2, 4)];

export const marksOf = (uci, kind = "last") =>
  uci ? Object.fromEntries(ends(uci).map((square) => [square, kind])) : {};

function arrow({ uci, kind }, flipped) {
  const [[x, y], [toX, toY]] = ends(uci).map((square) => cellOf(square, flipped));
  const length = Math.hypot(toX - x, toY - y) - 0.1;
  const neck = length - 0.36;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const outline = `M.28 -.075H${neck}V-.22L${length} 0L${neck} .22V.075H.28z`;
  return svg`<path class="arrow ${kind}" d=${outline} transform="translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})" />`;
}

export class Board {
  #shown = { fen: "", marks: {}, arrows: [], flipped: false };
  #lifted = null;
  #tabStop = 52;
  #turning = Promise.resolve();

  /**
   * `input`, if the board takes any, has targets(square), which gives the squares where a piece may go
   * (true for anywhere), and move(from, to). It may have remove(square), press(square) and type(square, key).
   */
  constructor(label, input) {
    this.label = label;
    this.input = input;
    this.element = Object.assign(document.createElement("div"), {
      className: "chessboard",
      role: input ? "group" : "img",
    });
    this.#paint();
    this.chessboard = new Chessboard(this.element.querySelector(".pieces"), {
      style: { pieces: { file: PIECES }, animationDuration: 160 },
    });
    if (input) this.chessboard.enableMoveInput((event) => this.#onPointer(event));
  }

  /** The square at a point of the window, if any. */
  squareAt(x, y) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const [column, row] = [x - left, y - top].map((offset) => Math.floor((8 * offset) / width));
    return [column, row].every((at) => at >= 0 && at < 8) ? this.#nameAt(row * 8 + column) : null;
  }

  #nameAt(at) {
    return SQUARES[this.#shown.flipped ? 63 - at : at];
  }

  #targets(square) {
    const targets = square && piecesOf(this.#shown.fen)[square] ? this.input.targets(square) : [];
    return targets === true ? SQUARES.filter((other) => other !== square) : targets;
  }

  #lift(square) {
    this.#lifted = this.#targets(square).length ? square : null;
    this.#paint();
    return Boolean(this.#lifted);
  }

  #drop(square) {
    const from = this.#lifted;
    if (!this.#targets(from).includes(square)) return false;
    this.#lift(null);
    // The library first has to finish with its own event.
    queueMicrotask(() => {
      this.chessboard.cancelMoveInput();
      this.input.move(from, square);
    });
    return true;
  }

  #choose(square) {
    if (!this.input.press?.(square) && !this.#drop(square))
      this.#lift(square === this.#lifted ? null : square);
  }

  #onClick(event) {
    const square = event.target.dataset.square;
    if (square) this.input?.press?.(square);
  }

  /** The library is never allowed to make a move itself: positions come from the server. */
  #onPointer({ type, squareFrom, squareTo, reason }) {
    if (type === INPUT_EVENT_TYPE.moveInputStarted) return this.#lift(squareFrom);
    if (type === INPUT_EVENT_TYPE.validateMoveInput) this.#drop(squareTo);
    else if (type === INPUT_EVENT_TYPE.moveInputCanceled) {
      if (reason === "movedOutOfBoard") queueMicrotask(() => this.input.remove?.(squareFrom));
    } else return false;
    this.#lift(null);
    return false;
  }

  #onKey(event, at) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEPS) {
      const within = (value) => Math.min(7, Math.max(0, value));
      const [right, down] = STEPS[event.key];
      this.#tabStop = within((at >> 3) + down) * 8 + within((at % 8) + right);
      this.#paint();
      event.target.parentElement.children[this.#tabStop].focus();
    } else if (event.key === "Escape") this.#lift(null);
    else if (!this.input.type?.(this.#nameAt(at), event.key)) return;
    event.preventDefault();
  }

  #square(at, pieces, targets) {
    const name = this.#nameAt(at);
    const mark = this.#shown.marks[name];
    const lifted = name === this.#lifted;
    const target = targets !== true && targets.includes(name);
    const kinds = classes(
      (at + (at >> 3)) % 2 && "dark",
      mark,
      lifted && "lifted",
      target && "target",
      pieces[name] && "occupied",
    );
    if (!this.input) return html`<div class=${kinds}></div>`;
    return html`<button
      type="button"
      class=${kinds}
      tabindex=${at === this.#tabStop ? 0 : -1}
      aria-label="${name}, ${pieceName(pieces[name])}${mark === "unsure" ? `, ${tAs("square", "unsure")}` : ""}"
      aria-pressed=${lifted || nothing}
      @click=${() => this.#choose(name)}
      @keydown=${(event) => this.#onKey(event, at)}
    ></button>`;
  }

  #paint() {
    const { fen, arrows, flipped } = this.#shown;
    const pieces = piecesOf(fen);
    const targets = this.#lifted ? this.input.targets(this.#lifted) : [];
    render(
      html`<div class="squares">${SQUARES.map((_, at) => this.#square(at, pieces, targets))}</div>
        <div class="pieces" aria-hidden="true" @click=${(event) => this.#onClick(event)}></div>
        <svg class="arrows" viewBox="0 0 8 8" aria-hidden="true">
          ${arrows.filter(({ uci }) => /^[a-h]\d/.test(uci)).map((one) => arrow(one, flipped))}
        </svg>`,
      this.element,
    );
    const listed = Object.entries(pieces).map(([square, letter]) => `${pieceName(letter)} ${square}`);
    this.element.ariaLabel = this.input ? this.label : `${this.label}: ${listed.join(", ")}`;
  }

  /** Gives the board's element. `marks` is {square: class}, and `arrows` a list of {uci, kind}. */
  show({ fen, marks = {}, arrows = [], flipped = false, slide = false }) {
    const moved = fen !== this.#shown.fen;
    const turned = flipped !== this.#shown.flipped;
    this.#shown = { fen, marks, arrows, flipped };
    this.element.dataset.fen = fen;
    if (moved) {
      this.#lifted = null;
      this.chessboard.cancelMoveInput();
      this.chessboard.setPosition(placementOf(piecesOf(fen)), slide && !still.matches);
    }
    // The library ignores a turn while another is under way.
    if (turned) this.#turning = this.#turning.then(() => this.chessboard.setOrientation(flipped ? "b" : "w"));
    this.#paint();
    return this.element;
  }
}
