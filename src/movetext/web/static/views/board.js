// The board editor, which explains its FEN as it changes.

import { call, latestOnly } from "../parts/api.js";
import { Board, pieceImage } from "../parts/board.js";
import { asTurned, diagramPanel, unsureSquares } from "../parts/diagram-panel.js";
import { button, field, fill, h, icon, iconButton, literalInput, refill, select } from "../parts/dom.js";
import { analysisLinks, copy } from "../parts/export.js";
import { openText } from "../parts/intake.js";
import { piecesOf, placementOf } from "../parts/placement.js";
import { pieceName, sentence } from "../parts/words.js";
import { diagrams, editor } from "../parts/work.js";

export const title = "Board";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const EMPTY = "8/8/8/8/8/8/8/8 w - - 0 1";
const RIGHTS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };
const [PLACEMENT, TURN, CASTLING, EN_PASSANT, CLOCK, NUMBER] = [0, 1, 2, 3, 4, 5];
const MOVE = "move";
const ERASE = "";

const newSignal = latestOnly();
const history = [];
let tool = MOVE;

const position = () => (editor.positions[editor.index] ??= { fen: START, flipped: false, checked: [] });
const diagram = () => asTurned(diagrams.found[editor.index], position());

const board = new Board(
  "Board. Arrow keys move; a capital letter places a white piece, a small one a black piece",
  {
    targets: () => tool === MOVE || [],
    move: (from, to) => place({ [from]: ERASE, [to]: piecesOf(position().fen)[from] }),
    remove: (square) => place({ [square]: ERASE }),
    press: (square) =>
      tool !== MOVE && place({ [square]: piecesOf(position().fen)[square] === tool ? ERASE : tool }),
    type: (square, key) =>
      (/^[kqrbnp]$/i.test(key) || /^(Delete|Backspace)$/.test(key)) &&
      place({ [square]: key[1] ? ERASE : key }),
  },
);
const palettes = ["kqrbnp", "KQRBNP"].map((letters) =>
  h("div", {
    class: "palette",
    role: "group",
    "aria-label": `${letters < "a" ? "White" : "Black"} pieces`,
    "data-letters": letters,
  }),
);
const fenInput = literalInput({
  class: "fen",
  "aria-label": "FEN",
  oninput: () => change({ fen: fenInput.value }),
});
const picture = h("section", { class: "card stack diagram", "aria-label": "Diagram" });
const settings = h("div", { class: "stack" });
const defects = h("div", { class: "stack tight", role: "status" });
const explanation = h("dl", { class: "fen-fields" });
const actions = h("div", { class: "row" });
const undoButton = button([icon("undo"), "Undo"], undo, { class: "quiet" });

export const element = h(
  "div",
  { class: "editor" },
  h("h1", { class: "unseen" }, "Board editor"),
  picture,
  h(
    "section",
    { class: "board-panel", "aria-label": "Position" },
    palettes[0],
    board.element,
    palettes[1],
    h(
      "div",
      { class: "board-controls" },
      iconButton("flip", "Flip the board (F)", flip),
      h(
        "div",
        { class: "row" },
        button("Start", () => change({ fen: START }), { class: "quiet" }),
        button("Empty", () => change({ fen: EMPTY }), { class: "quiet" }),
      ),
      undoButton,
    ),
  ),
  h(
    "div",
    { class: "stack" },
    h(
      "section",
      { class: "card stack", "aria-label": "FEN and settings" },
      h(
        "div",
        { class: "row joined" },
        fenInput,
        button([icon("copy"), "Copy"], () => copy(position().fen.trim(), "FEN"), {
          class: "primary",
          "aria-label": "Copy FEN",
        }),
      ),
      defects,
      settings,
      actions,
    ),
    h("section", { class: "stack tight" }, h("h2", {}, "What the FEN says"), explanation),
  ),
);

/** The six fields, with the usual values for those that are missing. */
function fieldsOf(fen) {
  const given = fen.trim().split(/\s+/);
  const counted = /^\d/.test(given[CLOCK] ?? ""); // an EPD line has operations here instead
  return EMPTY.split(" ").map((usual, at) => ((at < CLOCK || counted) && given[at]) || usual);
}

const withField = (at, value) => fieldsOf(position().fen).with(at, value).join(" ");

function change(changes, tidy = false) {
  history.push([editor.index, structuredClone(position())]);
  Object.assign(position(), changes);
  editor.save();
  render(tidy);
  return true;
}

function place(pieces) {
  const fen = withField(PLACEMENT, placementOf({ ...piecesOf(position().fen), ...pieces }));
  return change({ fen, checked: [...new Set([...position().checked, ...Object.keys(pieces)])] }, true);
}

function undo() {
  if (!history.length) return;
  const [index, earlier] = history.pop();
  editor.positions[index] = earlier;
  editor.save({ index });
  render();
}

function flip() {
  position().flipped = !position().flipped;
  editor.save();
  render();
}

function showPalettes() {
  const choice = (value, label, content) =>
    button(content, () => ((tool = tool === value ? MOVE : value), showPalettes()), {
      "aria-label": label,
      title: label,
      "aria-pressed": tool === value,
      "data-focus": label,
    });
  palettes.forEach((palette, at) => {
    const last = at
      ? choice(MOVE, "Move pieces", icon("move"))
      : choice(ERASE, "Remove pieces", icon("erase"));
    refill(palette, [
      [...palette.dataset.letters].map((letter) => choice(letter, pieceName(letter), pieceImage(letter))),
      last,
    ]);
  });
}

function showSettings(report) {
  const fields = fieldsOf(position().fen);
  const set = (at, tidy) => (value) => change({ fen: withField(at, value) }, tidy);
  const toggle = (right) => {
    const rights = [
      ...new Set([
        ..."KQ",
        ...fields[CASTLING].replace(/[^A-H]/g, ""),
        ..."kq",
        ...fields[CASTLING].replace(/[^a-h]/g, ""),
      ]),
    ];
    set(CASTLING)(rights.filter((one) => fields[CASTLING].includes(one) !== (one === right)).join("") || "-");
  };
  const checkbox = ([right, label]) =>
    h(
      "label",
      { class: "check" },
      h("input", {
        type: "checkbox",
        checked: fields[CASTLING].includes(right),
        onchange: () => toggle(right),
        "data-focus": right,
      }),
      label,
    );
  const counter = (label, at, min) =>
    field(
      label,
      h("input", {
        type: "number",
        min,
        value: fields[at],
        onchange: (event) => set(at)(event.target.value || min),
        "data-focus": label,
      }),
    );
  const passed = [...new Set(["-", ...report.en_passant, fields[EN_PASSANT]])].map((square) => [
    square,
    square === "-" ? "None" : square,
  ]);
  refill(settings, [
    h(
      "div",
      { class: "fields quarters" },
      field(
        "To move",
        select(
          [
            ["w", "White"],
            ["b", "Black"],
          ],
          fields[TURN],
          set(TURN, true),
          { "data-focus": "turn" },
        ),
      ),
      field("En passant", select(passed, fields[EN_PASSANT], set(EN_PASSANT), { "data-focus": "passed" })),
      counter("Halfmoves", CLOCK, 0),
      counter("Move number", NUMBER, 1),
    ),
    h(
      "fieldset",
      { class: "fields quarters" },
      h("legend", {}, "May still castle"),
      Object.entries(RIGHTS).map(checkbox),
    ),
  ]);
}

function showReport(report) {
  const faulty = new Set(report.defects.map((defect) => defect.field));
  const row = (name, text, meaning) =>
    h(
      "div",
      { class: faulty.has(name) && "faulty" },
      h("dt", {}, name),
      h("dd", {}, h("code", {}, text || "—"), h("p", {}, meaning)),
    );
  const startGame = () =>
    openText(`${report.chess960 ? '[Variant "Chess960"]\n' : ""}[SetUp "1"]\n[FEN "${report.fen}"]\n\n`);
  fill(
    defects,
    report.valid
      ? h("div", {}, h("span", { class: "chip ok" }, icon("check"), "A legal position"))
      : h(
          "ul",
          { class: "problems" },
          report.defects.map(({ severity, message }) => h("li", { class: severity }, sentence(message))),
        ),
  );
  fill(
    explanation,
    report.fields.map(({ name, text, meaning }) => row(name, text, meaning)),
    Object.entries(report.operations).map(([name, text]) => row(name, text, "An EPD operation.")),
  );
  fill(actions, report.links && [button("Write moves from here", startGame), analysisLinks(report.links)]);
  showSettings(report);
}

/** The FEN without the castling and en passant rights that its board now rules out. */
function tidied(report) {
  const fields = fieldsOf(position().fen);
  if (!report.chess960)
    fields[CASTLING] =
      [...fields[CASTLING]]
        .filter((right) => !(right in RIGHTS) || report.castling.includes(right))
        .join("") || "-";
  if (!report.en_passant.includes(fields[EN_PASSANT])) fields[EN_PASSANT] = "-";
  return fields.join(" ");
}

async function render(tidy = false) {
  const { fen, flipped, checked } = position();
  const marks = Object.fromEntries(unsureSquares(diagram(), checked).map((square) => [square, "unsure"]));
  if (fenInput.value !== fen) fenInput.value = fen;
  board.show({ fen, flipped, marks });
  undoButton.disabled = !history.length;
  picture.hidden = !diagram();
  element.classList.toggle("with-diagram", Boolean(diagram()));
  const turnTo = (index) => (editor.save({ index }), render());
  refill(picture, diagram() && diagramPanel(position(), { place, change, turnTo }));
  const report = await call("fen", { fen }, newSignal());
  if (tidy && tidied(report) !== fen) {
    position().fen = tidied(report);
    editor.save();
    await render();
  } else showReport(report);
}

let shownPositions;

export function show() {
  if (shownPositions !== editor.positions) history.length = 0;
  shownPositions = editor.positions;
  showPalettes();
  render();
}

export function onKey(key) {
  const action = { f: flip, u: undo }[key];
  action?.();
  return Boolean(action);
}
