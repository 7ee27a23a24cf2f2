// The pieces beside the board: pick one and press squares, or drag it onto a square.

import { pieceImage } from "../../parts/board.js";
import { html, nothing, redraw } from "../../parts/dom.js";
import { icon } from "../../parts/icons.js";
import { pieceName } from "../../parts/words.js";
import { place } from "./position.js";

export const MOVE = "move";
export const ERASE = "";
const LEAST_DRAG = 6; // pixels

export let tool = MOVE;
let drag = null;

function choose(value) {
  if (!drag?.moved) tool = tool === value ? MOVE : value;
  drag = null;
  redraw();
}

function onPointer(event, letter, board) {
  const { type, clientX: x, clientY: y } = event;
  if (type === "pointerdown") {
    event.currentTarget.setPointerCapture(event.pointerId);
    drag = { letter, from: [x, y], held: true };
  } else if (!drag?.held) return;
  else if (type === "pointermove")
    Object.assign(drag, {
      x,
      y,
      moved: drag.moved || Math.hypot(x - drag.from[0], y - drag.from[1]) > LEAST_DRAG,
    });
  else {
    const square = type === "pointerup" && drag.moved && board.squareAt(x, y);
    drag.held = false;
    setTimeout(() => drag?.held || (drag = null)); // after the click that ends a drag, if one comes
    if (square) place({ [square]: letter });
  }
  redraw();
}

function choice(value, label, content, board) {
  const follow = board ? (event) => onPointer(event, value, board) : nothing;
  return html`<button
    type="button"
    aria-label=${label}
    title=${label}
    aria-pressed=${tool === value}
    @click=${() => choose(value)}
    @pointerdown=${follow}
    @pointermove=${follow}
    @pointerup=${follow}
    @pointercancel=${follow}
  >
    ${content}
  </button>`;
}

export const palette = (white, board) =>
  html`<div class="palette" role="group" aria-label="${white ? "White" : "Black"} pieces">
    ${[...(white ? "KQRBNP" : "kqrbnp")].map((letter) => choice(letter, pieceName(letter), pieceImage(letter), board))}
    ${white ? choice(MOVE, "Move pieces", icon("move")) : choice(ERASE, "Remove pieces", icon("erase"))}
  </div>`;

export const draggedPiece = () =>
  drag?.held && drag.moved
    ? html`<div class="dragged" style="left: ${drag.x}px; top: ${drag.y}px">${pieceImage(drag.letter)}</div>`
    : nothing;
