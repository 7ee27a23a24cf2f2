// A diagram with no moves, to check against the print.

import { crop } from "../../desk/record-pane.js";
import { button, field, select } from "../../parts/controls.js";
import { html, nothing, redraw } from "../../parts/dom.js";
import { Editor } from "../../parts/editor.js";
import { dialog, problemList } from "../../parts/notices.js";
import { piecesOf, placementOf } from "../../parts/placement.js";
import { pictureOf } from "./spread.js";
import { fenOf, session, titleOf } from "./study.js";

const SIDES = [
  ["w", "White"],
  ["b", "Black"],
];

let draft = []; // the fields of the FEN

function set(at, value) {
  draft = draft.with(at, value);
  if (!at) draft = draft.with(2, "-").with(3, "-"); // a diagram shows no such rights, so they may not fit any more
  redraw();
}

const editor = new Editor((pieces) => set(0, placementOf({ ...piecesOf(draft[0]), ...pieces })));

export function diagramDialog(item) {
  const [{ page, box, doubts }] = item.diagrams;
  const print = box && session.shown.pages[page - 1];
  const marks = Object.fromEntries(
    (doubts.join(" ").match(/\b[a-h][1-8]\b/g) ?? []).map((square) => [square, "unsure"]),
  );
  draft = fenOf(item).split(" ");
  const content = (close) => {
    const picture = print && pictureOf(print);
    const use = () => (close(), session.setTags({ FEN: draft.join(" ") }));
    return html`${problemList(doubts.map((message) => ({ severity: "warning", message })))}
      <div class="against-print">
        ${picture ? crop(picture, box, "The diagram in the book") : nothing}
        <div class="board-panel">${editor.view({ fen: draft.join(" "), marks })}</div>
      </div>
      <div class="row">
        ${field(
          "To move",
          select(SIDES, draft[1], (side) => set(1, side)),
          "inline",
        )}
        ${button("Turn it round", () => set(0, [...draft[0]].reverse().join("")))}
        ${button("It is like this", use, "primary push")}
      </div>`;
  };
  dialog(titleOf(item), content, "wide");
}
