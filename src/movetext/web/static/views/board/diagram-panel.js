// A recognised diagram's picture, and what to check against it.

import { pieceImage } from "../../parts/board.js";
import { button } from "../../parts/controls.js";
import { html, svg, when } from "../../parts/dom.js";
import { take } from "../../parts/intake.js";
import { SQUARES, cellOf, piecesOf } from "../../parts/placement.js";
import { percent, pieceName, sentence } from "../../parts/words.js";
import { addressOf } from "../../work/pictures.js";
import { EN_PASSANT, PLACEMENT, TURN, change, fieldsOf, place } from "./position.js";

const opposite = (name) => (SQUARES.includes(name) ? SQUARES[63 - SQUARES.indexOf(name)] : name);

const nameOf = (doubt) => doubt.square ?? doubt.kind;

/** Whether a field of the FEN is still as it was read. */
const isAsRead = ({ fen, diagram, turned }, at) => !turned && fieldsOf(fen)[at] === fieldsOf(diagram.fen)[at];

/** Those that the user has neither answered nor edited away, with their squares named as the board now stands. */
export function openDoubts(position) {
  const { diagram, fen, checked, turned } = position;
  const applies = (doubt) => {
    if (doubt.square) return (piecesOf(fen)[doubt.square] ?? "") === doubt.chosen;
    return doubt.kind !== "position" || (isAsRead(position, PLACEMENT) && isAsRead(position, TURN));
  };
  return (diagram?.doubts ?? [])
    .map((doubt) => (turned ? { ...doubt, square: opposite(doubt.square) } : doubt))
    .filter((doubt) => !checked.includes(nameOf(doubt)) && applies(doubt));
}

export const unsureSquares = (position) => openDoubts(position).flatMap((doubt) => doubt.square ?? []);

/** Turning the board round keeps all that the user has set: the placement simply reads backwards. */
function turnRound({ fen, flipped, checked, turned }) {
  const fields = fieldsOf(fen);
  fields[PLACEMENT] = [...fields[PLACEMENT]].reverse().join("");
  fields[EN_PASSANT] = opposite(fields[EN_PASSANT]);
  change({
    fen: fields.join(" "),
    flipped: !flipped,
    turned: !turned,
    checked: [...new Set([...checked.map(opposite), "orientation"])],
  });
}

function squareDoubt({ square, chosen, probability, alternatives }) {
  const choice = ({ piece, probability }) =>
    button(
      [piece ? pieceImage(piece) : "Empty", html`<small>${percent(probability)}</small>`],
      () => place({ [square]: piece }),
      "",
      {
        label: `${square}: ${pieceName(piece)}, ${percent(probability)}`,
      },
    );
  return html`<li class="warning">
    <div class="row"><b>${square}</b>${[{ piece: chosen, probability }, ...alternatives].map(choice)}</div>
  </li>`;
}

const otherDoubt = (doubt, position) =>
  html`<li class="warning">
    <p>${sentence(doubt.message)}</p>
    <div class="row">
      ${button("It is right", () => change({ checked: [...position.checked, nameOf(doubt)] }))}
      ${when(doubt.kind === "orientation", () => button("Turn it round", () => turnRound(position)))}
    </div>
  </li>`;

export function diagramPanel(position) {
  const { diagram, turned } = position;
  const flipped = diagram.flipped !== Boolean(turned);
  const doubts = openDoubts(position);
  const notes = diagram.notes.filter((note) =>
    / to move$/.test(note)
      ? isAsRead(position, TURN) && (/assumed/.test(note) || isAsRead(position, PLACEMENT))
      : !turned,
  );
  const frame = (square) => {
    const [x, y] = cellOf(square, flipped);
    return svg`<rect x=${x + 0.04} y=${y + 0.04} width="0.92" height="0.92" rx="0.08" />`;
  };
  return html`<section class="card stack diagram" aria-label="Diagram">
    <header>
      <div>
        <h2>Diagram</h2>
        <p class="muted small">${diagram.input}${diagram.page > 1 ? `, page ${diagram.page}` : ""}</p>
      </div>
    </header>
    <svg class="diagram-picture" viewBox="0 0 8 8" role="img" aria-label="The diagram in the picture">
      <image href=${addressOf(diagram.picture)} width="8" height="8" />
      ${unsureSquares(position).map(frame)}
    </svg>
    ${
      doubts.length
        ? html`<ul class="problems" aria-label="Doubts">
            ${doubts.map((doubt) => (doubt.square ? squareDoubt(doubt) : otherDoubt(doubt, position)))}
          </ul>`
        : html`<p>No square is in doubt.</p>`
    }
    ${when(notes.length, () => html`<p class="muted small">${notes.map(sentence).join(" ")}</p>`)}
    <div class="row small">
      ${button(`Read with ${flipped ? "White" : "Black"} at the bottom`, () => turnRound(position), "link")}
      ${when(diagram.file, () => button("Read as a scoresheet", () => take([diagram.file], { kind: "sheets" }), "link"))}
    </div>
  </section>`;
}
