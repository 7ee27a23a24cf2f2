// The choice of display notation, and the meaning of every sign.

import { catalogue } from "./api.js";
import { button, field, fill, h, select } from "./dom.js";
import { dialog } from "./notices.js";
import * as settings from "./settings.js";
import { PIECE_NAMES } from "./words.js";

const STYLES = [
  ["san", "Letters, short"],
  ["lan", "Letters, long (from and to)"],
  ["figurine", "Figurines"],
];
const SIGNS = [
  ["x", "captures"],
  ["+", "check"],
  ["#", "checkmate"],
  ["O-O", "castles kingside"],
  ["O-O-O", "castles queenside"],
  ["e.p.", "en passant"],
  ["(=)", "a draw is offered"],
];

const glossary = (pairs) =>
  h(
    "dl",
    { class: "glossary" },
    pairs.map(([sign, meaning]) => h("div", {}, h("dt", {}, sign), h("dd", {}, meaning))),
  );

function open() {
  const { style, lang } = settings.chosenDisplay();
  const pieces = h("div");
  const showPieces = () =>
    fill(pieces, glossary(settings.displayLetters().map((letter, at) => [letter, PIECE_NAMES["kqrbn"[at]]])));
  const change = (name) => (value) => {
    settings.setDisplay({ [name]: value });
    showPieces();
  };
  const languages = [
    ["", `As the browser: ${settings.languageOf(settings.browserLanguage).name}`],
    ["en", "International (K Q R B N)"],
    ...settings.languageChoices.filter(([code]) => code !== "en"),
  ];
  dialog(
    "Notation",
    h("p", { class: "muted" }, "This changes only what is shown. PGN is always written in English."),
    h(
      "div",
      { class: "fields" },
      field("Piece letters", select(languages, lang, change("lang"))),
      field("Style", select(STYLES, style, change("style"))),
    ),
    h("h3", {}, "Pieces"),
    showPieces(),
    h("h3", {}, "Signs in a move"),
    glossary(SIGNS),
    h("h3", {}, "Annotation glyphs"),
    glossary(Object.values(catalogue.glyphs).map(({ sign, meaning }) => [sign, meaning])),
  ).classList.add("wide");
}

export function notationButton() {
  const letters = h("b", { "aria-hidden": true });
  const update = () => (letters.textContent = settings.displayLetters().join(" "));
  settings.onDisplayChange(update);
  update();
  return button([h("span", { class: "muted" }, "Notation"), letters], open, { class: "quiet" });
}
