// Blank scoresheets, and how to keep one.

import { call, callForFile, catalogue } from "../parts/api.js";
import { button, field, fill, form, h, icon, select } from "../parts/dom.js";
import { download } from "../parts/export.js";
import { fileButton, held } from "../parts/intake.js";
import { messageOf } from "../parts/notices.js";
import { display, languageChoices } from "../parts/settings.js";
import { counted } from "../parts/words.js";
import { forms } from "../parts/work.js";

export const title = "Sheets";

const GUIDE = [
  [
    "Write both sides’ moves",
    "Record your move and your opponent’s, one after the other, in algebraic notation. Your own language’s piece letters are allowed.",
    "8.1.1",
  ],
  [
    "Move first, then write",
    "Do not write a move in advance, except to claim a draw or to seal a move.",
    "8.1.2",
  ],
  [
    "Mark draw offers",
    "Both players write (=) beside the move. Clock times may be noted too.",
    "8.1.4, 8.1.5",
  ],
  [
    "In time trouble",
    "With under five minutes left, and under 30 seconds added a move, you may stop writing. Complete the sheet afterwards, from your opponent’s if need be.",
    "8.4, 8.5",
  ],
  [
    "Sign the result",
    "Check it first: a signed result stands even if it is wrong, unless the arbiter decides otherwise.",
    "8.7",
  ],
];

const saved = {
  paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4",
  moves: "60",
  ...forms.sheets,
};
const [fewest, most] = catalogue.sheet_moves;
const papers = catalogue.papers.map((paper) => [paper, paper[0].toUpperCase() + paper.slice(1)]);
const controls = {
  paper: select(papers, saved.paper, () => {}),
  moves: h("input", { type: "number", min: fewest, max: most, value: saved.moves, required: true }),
  copies: h("input", { type: "number", min: 1, max: 500, placeholder: "1" }),
  lang: select(languageChoices, display().lang, () => {}),
};
const tags = Object.fromEntries(
  ["Event", "Site", "Date", "Round"].map((name) => [
    name,
    h("input", { type: name === "Date" ? "date" : "text" }),
  ]),
);
const chosenPairings = h("span", { class: "row muted" });
const fault = h("p", { class: "error-text", role: "alert" });
let pairings = null;

function setPairings(file, count) {
  pairings = file;
  controls.copies.placeholder = file ? "2" : "1";
  fill(
    chosenPairings,
    file && [
      `${file.name}: ${counted(count, "game")}`,
      button("Remove", () => setPairings(null), { class: "link" }),
    ],
  );
}

async function showingFault(work) {
  fill(fault);
  await work().catch((error) => fill(fault, messageOf(error)));
}

const choosePairings = ([given]) =>
  showingFault(async () => {
    const file = await held(given);
    setPairings(file, (await call("pairings", { file })).pairings.length);
  });

const make = () =>
  showingFault(async () => {
    const { paper, moves, copies, lang } = controls;
    const values = Object.fromEntries(Object.entries(tags).map(([name, input]) => [name, input.value]));
    forms.save({ sheets: { paper: paper.value, moves: moves.value } });
    const { blob } = await callForFile("sheet", {
      paper: paper.value,
      moves: Number(moves.value),
      copies: Number(copies.value) || null,
      lang: lang.value,
      tags: { ...values, Date: values.Date.replaceAll("-", ".") },
      pairings,
    });
    download(blob, "scoresheets.pdf");
  });

export const element = h(
  "div",
  { class: "medium" },
  h(
    "header",
    { class: "intro" },
    h("h1", {}, "Blank scoresheets"),
    h(
      "p",
      {},
      "Your club’s own scoresheets can be scanned too, but these carry the names and the event in a QR code, so nobody has to type them in.",
    ),
  ),
  h(
    "div",
    { class: "two-columns" },
    form(
      make,
      { class: "card stack" },
      h("h2", {}, "Print"),
      h(
        "div",
        { class: "fields pairs" },
        field("Paper", controls.paper),
        field("Language", controls.lang),
        field("Moves a sheet", controls.moves),
        field("Sheets a game", controls.copies),
      ),
      h("h3", {}, "Filled in beforehand, if you like"),
      h(
        "div",
        { class: "fields pairs" },
        Object.entries(tags).map(([name, input]) => field(name, input)),
      ),
      h(
        "div",
        { class: "row" },
        fileButton([icon("file"), "Pairings (PGN or CSV)"], choosePairings, {}),
        chosenPairings,
      ),
      fault,
      h("div", {}, button([icon("download"), "Download PDF"], null, { type: "submit", class: "primary" })),
    ),
    h(
      "section",
      { class: "guide stack" },
      h("h2", {}, "Keeping score"),
      h(
        "ol",
        {},
        GUIDE.map(([rule, detail, article]) =>
          h(
            "li",
            {},
            h("b", {}, rule),
            h("p", {}, detail, " ", h("span", { class: "muted" }, `(${article})`)),
          ),
        ),
      ),
      h(
        "p",
        { class: "muted small" },
        "A summary of Article 8 of FIDE’s Laws of Chess; the Laws and your arbiter decide.",
      ),
      h("h2", {}, "For a good scan"),
      h(
        "p",
        {},
        "Write one move a box, and strike out a slip rather than writing over it. Photograph the whole sheet from above, in even light. With both players’ sheets, far fewer moves are in doubt.",
      ),
    ),
  ),
);

export function show() {
  controls.lang.value = display().lang;
}
