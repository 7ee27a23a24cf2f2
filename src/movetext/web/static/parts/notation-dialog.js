// The choice of display notation, and the meaning of every sign.

import { catalogue } from "./api.js";
import { button, field, select } from "./controls.js";
import { html } from "./dom.js";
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

const LANGUAGES = [
  ["", `As the browser: ${settings.languageOf(settings.browserLanguage).name}`],
  ["en", "International (K Q R B N)"],
  ...settings.languageChoices.filter(([code]) => code !== "en"),
];

const glossary = (title, pairs) =>
  html`<h3>${title}</h3>
    <dl class="glossary">
      ${pairs.map(
        ([sign, meaning]) =>
          html`<div>
            <dt>${sign}</dt>
            <dd>${meaning}</dd>
          </div>`,
      )}
    </dl>`;

function content() {
  const { style, lang } = settings.chosenDisplay();
  return html`<p class="muted">This changes only what is shown. PGN is always written in English.</p>
    <div class="fields">
      ${field(
        "Piece letters",
        select(LANGUAGES, lang, (lang) => settings.setDisplay({ lang })),
      )}
      ${field(
        "Style",
        select(STYLES, style, (style) => settings.setDisplay({ style })),
      )}
    </div>
    ${glossary(
      "Pieces",
      settings.displayLetters().map((letter, at) => [letter, PIECE_NAMES["kqrbn"[at]]]),
    )}
    ${glossary("Signs in a move", SIGNS)}
    ${glossary(
      "Annotation glyphs",
      Object.values(catalogue.glyphs).map(({ sign, meaning }) => [sign, meaning]),
    )}`;
}

export const notationButton = () =>
  button(
    html`<span class="muted">Notation</span><b aria-hidden="true">${settings.displayLetters().join(" ")}</b>`,
    () => dialog("Notation", content, "wide"),
    "quiet notation",
    { label: "Notation" },
  );
