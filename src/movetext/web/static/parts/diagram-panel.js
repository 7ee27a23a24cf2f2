// A recognised diagram's picture, and what to check against it.

import { pieceImage } from "./board.js";
import { button, h, iconButton, svg } from "./dom.js";
import { take } from "./intake.js";
import { SQUARES, cellOf } from "./placement.js";
import { percent, pieceName, sentence } from "./words.js";
import { diagrams, editor } from "./work.js";

const opposite = (name) => (SQUARES.includes(name) ? SQUARES[63 - SQUARES.indexOf(name)] : name);

const nameOf = (doubt) => doubt.square ?? doubt.kind;

const openDoubts = (diagram, checked) =>
  diagram?.doubts.filter((doubt) => !checked.includes(nameOf(doubt))) ?? [];

export const unsureSquares = (diagram, checked) =>
  openDoubts(diagram, checked).flatMap((doubt) => doubt.square ?? []);

function squareDoubt({ square, chosen, probability, alternatives }, { place }) {
  const choice = (one) =>
    button(
      [one.piece ? pieceImage(one.piece) : "Empty", h("small", {}, percent(one.probability))],
      () => place({ [square]: one.piece }),
      {
        "aria-label": `${square}: ${pieceName(one.piece)}, ${percent(one.probability)}`,
      },
    );
  return h(
    "li",
    { class: "warning" },
    h(
      "div",
      { class: "row" },
      h("b", {}, square),
      [{ piece: chosen, probability }, ...alternatives].map(choice),
    ),
  );
}

/** Turning the board round keeps what the user has corrected: the placement simply reads backwards. */
function turnedRound({ fen, flipped, checked }) {
  const [placement, turn] = fen.split(" ");
  const rest = checked.map(opposite).filter((name) => name !== "orientation");
  return {
    fen: `${[...placement].reverse().join("")} ${turn ?? "w"} - - 0 1`,
    flipped: !flipped,
    checked: [...rest, "orientation"],
  };
}

/** The diagram with its squares named as they are after the user has turned it round. */
export function asTurned(diagram, { turned }) {
  if (!diagram || !turned) return diagram;
  return {
    ...diagram,
    flipped: !diagram.flipped,
    doubts: diagram.doubts.map((doubt) => ({ ...doubt, square: opposite(doubt.square) })),
  };
}

export function diagramPanel(position, actions) {
  const { index } = editor;
  const count = diagrams.found.length;
  const diagram = asTurned(diagrams.found[index], position);
  const doubts = openDoubts(diagram, position.checked);
  const confirm = (doubt) => () => actions.change({ checked: [...position.checked, nameOf(doubt)] });
  const turnRound = () => actions.change({ ...turnedRound(position), turned: !position.turned });
  const item = (doubt) =>
    doubt.square
      ? squareDoubt(doubt, actions)
      : h(
          "li",
          { class: "warning" },
          h("p", {}, sentence(doubt.message)),
          h(
            "div",
            { class: "row" },
            button("It is right", confirm(doubt)),
            doubt.kind === "orientation" && button("Turn it round", turnRound),
          ),
        );
  const frame = (square) => {
    const [x, y] = cellOf(square, diagram.flipped);
    return svg("rect", { x: x + 0.04, y: y + 0.04, width: 0.92, height: 0.92, rx: 0.08 });
  };
  return [
    h(
      "header",
      {},
      h(
        "div",
        {},
        h("h2", {}, count > 1 ? `Diagram ${index + 1} of ${count}` : "Diagram"),
        h("p", { class: "muted small" }, diagram.input, diagram.page > 1 && `, page ${diagram.page}`),
      ),
      count > 1 &&
        h(
          "div",
          { class: "row" },
          iconButton("previous", "Previous diagram", () => actions.turnTo((index + count - 1) % count), {
            "data-focus": "previous",
          }),
          iconButton("next", "Next diagram", () => actions.turnTo((index + 1) % count), {
            "data-focus": "next",
          }),
        ),
    ),
    svg(
      "svg",
      {
        class: "diagram-picture",
        viewBox: "0 0 8 8",
        role: "img",
        "aria-label": "The diagram in the picture",
      },
      svg("image", { href: diagram.picture, width: 8, height: 8 }),
      unsureSquares(diagram, position.checked).map(frame),
    ),
    doubts.length
      ? h("ul", { class: "problems", "aria-label": "Doubts" }, doubts.map(item))
      : h("p", {}, "No square is in doubt."),
    diagram.notes.length > 0 &&
      !position.turned &&
      h("p", { class: "muted small" }, diagram.notes.map(sentence).join(" ")),
    h(
      "div",
      { class: "row small" },
      button(`Read with ${diagram.flipped ? "White" : "Black"} at the bottom`, turnRound, {
        class: "link",
        "data-focus": "turn",
      }),
      button("Read as a scoresheet", () => take(diagrams.files, { kind: "sheets" }), { class: "link" }),
    ),
  ];
}
