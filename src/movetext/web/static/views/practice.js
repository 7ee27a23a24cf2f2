// The drill: write the move that the board shows.

import { call, latestOnly } from "../parts/api.js";
import { Board, marksOf, pieceImage } from "../parts/board.js";
import { button, fill, form, h, literalInput, refill } from "../parts/dom.js";
import { piecesOf } from "../parts/placement.js";
import { display, displayLetters, languageOf } from "../parts/settings.js";
import { PIECE_NAMES, pieceName, sideToMove } from "../parts/words.js";
import { forms } from "../parts/work.js";

export const title = "Practice";

const TOPICS = {
  "": "Mixed",
  plain: "Plain moves",
  file: "By file",
  rank: "By rank",
  both: "By both",
  "en-passant": "En passant",
  castling: "Castling",
  promotion: "Promotion",
};

const newSignal = latestOnly();
const board = new Board("Position");
const topics = h("div", { class: "row", role: "group", "aria-label": "Topic" });
const prompt = h("div", { class: "stack tight", id: "drill-prompt" });
const answer = literalInput({
  class: "answer",
  "aria-label": "Your move",
  "aria-describedby": "drill-prompt",
  maxlength: 24,
});
const submit = button("Check", null, { type: "submit", class: "primary" });
const reveal = button("Show the answer", () => mark(null), { class: "quiet" });
const keypad = h("div", { class: "row keypad", role: "group", "aria-label": "Letters and signs" });
const feedback = h("div", { class: "feedback", role: "status" });
const score = h("span", { class: "muted push" });
const tally = { asked: 0, right: 0 };
let question = null;
let tried = false;
let solved = false;

const topic = () => (forms.practice.topic in TOPICS ? forms.practice.topic : "");

export const element = h(
  "div",
  { class: "medium" },
  h("header", { class: "intro" }, h("h1", {}, "Write the move"), topics),
  h(
    "div",
    { class: "two-columns" },
    board.element,
    form(
      () => (solved ? next() : answer.value.trim() && mark(answer.value)),
      { class: "card stack" },
      prompt,
      h("div", { class: "row joined" }, answer, submit),
      keypad,
      feedback,
      h("div", { class: "row" }, reveal, score),
    ),
  ),
);

function insert(sign) {
  if (solved) return;
  answer.setRangeText(sign, answer.selectionStart, answer.selectionEnd, "end");
  answer.focus();
}

function showQuestion() {
  const { fen, uci, last, after } = question;
  const { style, lang } = display();
  const side = sideToMove(fen);
  const [from, to] = [uci.slice(0, 2), uci.slice(2, 4)];
  const notation = style === "figurine" ? "figurines or English letters" : `${languageOf(lang).name} letters`;
  board.show({
    fen: solved ? after : fen,
    marks: marksOf(solved ? uci : last),
    arrows: solved ? [] : [{ uci, kind: "chosen" }],
    flipped: side === "Black",
    slide: solved,
  });
  fill(
    prompt,
    h(
      "h2",
      {},
      `${side} moves along the arrow${uci[4] ? `, and promotes to a ${PIECE_NAMES[uci[4]]}` : ""}.`,
    ),
    h("p", { class: "unseen" }, `The ${pieceName(piecesOf(fen)[from])} goes from ${from} to ${to}.`),
    h(
      "p",
      { class: "muted" },
      last && "The marked pawn has just advanced two squares. ",
      `Write it in ${notation}${style === "lan" ? ", in long notation" : ""}.`,
    ),
  );
  fill(submit, solved ? "Next" : "Check");
  fill(score, tally.asked > 0 && `${tally.right} of ${tally.asked} at the first try`);
  answer.readOnly = reveal.disabled = solved;
}

async function mark(given) {
  const { fen, uci } = question;
  const { right, reason, solution } = await call(
    "drill/answer",
    { fen, uci, answer: given, display: display() },
    newSignal(),
  );
  if (!tried) Object.assign(tally, { asked: tally.asked + 1, right: tally.right + right });
  [tried, solved] = [true, Boolean(solution)];
  feedback.className = `feedback ${right ? "ok" : solution ? "note" : "error"}`;
  fill(
    feedback,
    h("b", {}, solution ? `${right ? "Right" : "It is"}: ${solution.label}` : "Not yet"),
    [reason, solution?.words].filter(Boolean).map((line) => h("p", {}, line)),
  );
  showQuestion();
  answer.focus({ preventScroll: true });
  feedback.scrollIntoView({ block: "nearest" });
}

async function next() {
  const seed = Math.floor(Math.random() * 2 ** 31);
  question = await call("drill/question", { topic: topic(), seed }, newSignal());
  [tried, solved, answer.value, feedback.className] = [false, false, "", "feedback"];
  fill(feedback);
  showQuestion();
  if (matchMedia("(hover: hover)").matches) answer.focus({ preventScroll: true });
}

function showTopics() {
  const choose = (name) => (forms.save({ practice: { topic: name } }), showTopics(), next());
  const pill = ([name, label]) =>
    button(label, () => choose(name), {
      class: "pill",
      "aria-pressed": name === topic(),
      "data-focus": label,
    });
  refill(topics, Object.entries(TOPICS).map(pill));
}

export function show() {
  const pieceKey = (letter, at) =>
    button([pieceImage("KQRBN"[at]), letter], () => insert(letter), {
      "aria-label": `${letter}, ${PIECE_NAMES["kqrbn"[at]]}`,
    });
  showTopics();
  fill(
    keypad,
    displayLetters().map(pieceKey),
    [..."x+=-"].map((sign) => button(sign, () => insert(sign))),
  );
  if (question) showQuestion();
  else next();
}
