// One move under review: what was written, what it may be, and the other ways to settle it.

import { button, fill, form, h, icon, key, literalInput } from "./dom.js";
import { messageOf } from "./notices.js";
import { handwriting } from "./record-pane.js";
import { percent, sentence, sideToMove } from "./words.js";

export const END = "end";
export const MOST_CHOICES = 5;

const STATES = {
  open: ["doubtful", "In doubt"],
  decided: ["ok", "Checked by you"],
  sure: ["", "Not in doubt"],
};

function evidence(game, cell) {
  const copy = game.languages.length > 1 && `${cell.copy ? "Second" : "First"} copy`;
  const caption = [copy, cell.missing && "Not written: it belongs before this"].filter(Boolean).join(" · ");
  const shown = cell.box
    ? handwriting(game.pages[cell.page], cell)
    : h("p", { class: ["typed", cell.missing && "muted"] }, cell.written);
  return h("figure", {}, shown, caption && h("figcaption", {}, caption));
}

function choiceButton({ uci, label, words, probability }, rank, actions) {
  const name = uci === END ? "The game ends here" : label;
  const bar = probability != null && h("span", { class: "bar" }, h("i"));
  if (bar) bar.firstChild.style.width = `${Math.max(2, probability * 100)}%`;
  const share = probability != null && percent(probability);
  const preview = (shown) => () => actions.preview(shown);
  return button(
    [key(rank ? rank + 1 : "Enter"), h("b", {}, name), bar, share && h("span", { class: "share" }, share)],
    () => actions.decide(uci),
    {
      class: ["choice", !rank && "first", uci === END && "ending"],
      title: words,
      "aria-label": [rank ? name : `Accept ${name}`, share].filter(Boolean).join(", "),
      "aria-keyshortcuts": rank ? rank + 1 : "Enter",
      onpointerenter: preview(uci),
      onpointerleave: preview(null),
      onfocus: preview(uci),
      onblur: preview(null),
    },
  );
}

function otherMove(actions) {
  const input = literalInput({
    placeholder: "Type or play another move",
    "aria-label": "Another move",
    "aria-keyshortcuts": "T",
    maxlength: 24,
  });
  const fault = h("p", { class: "error-text small", role: "alert" });
  const submit = () =>
    input.value.trim() && actions.type(input.value).catch((error) => fill(fault, messageOf(error)));
  input.addEventListener("keydown", (event) => event.key === "Escape" && actions.leaveInput());
  return form(submit, { class: "other-move" }, h("div", {}, key("T"), input), fault);
}

/** `actions` has decide(move or null), type(text), preview(uci) and leaveInput(). */
export function decisionCard(game, stop, actions) {
  const [kind, words] = STATES[stop.state];
  const ends = stop.choices[0].uci === END;
  const name =
    ends && stop.state !== "open"
      ? "End of the game"
      : `Move ${parseInt(stop.number)}, ${sideToMove(stop.fen)}`;
  const cells = ends && !game.pages.length && stop.state !== "open" ? [] : stop.cells;
  return [
    h(
      "header",
      {},
      h("h2", {}, name),
      h("span", { class: ["chip", kind] }, stop.state === "decided" && icon("check"), words),
    ),
    cells.length > 0 &&
      h(
        "div",
        { class: "evidence" },
        cells.map((cell) => evidence(game, cell)),
      ),
    stop.remarks.map((remark) => h("p", { class: "remark" }, sentence(remark))),
    h(
      "div",
      { class: "choices" },
      stop.choices.slice(0, MOST_CHOICES).map((choice, rank) => choiceButton(choice, rank, actions)),
    ),
    stop.legal.length > 0 && otherMove(actions),
    h(
      "div",
      { class: "row" },
      !ends &&
        button([key("E"), "The game ended before this move"], () => actions.decide(END), {
          class: "quiet",
          "aria-keyshortcuts": "E",
        }),
      stop.state === "decided" &&
        button("Take back this decision", () => actions.decide(null), { class: "quiet" }),
    ),
  ];
}
