// The one box: moves in any notation, checked as they are typed, and replayed.

import { call, catalogue, follow, latestOnly, textFile } from "../parts/api.js";
import { button, field, fill, h, icon, iconButton, literalInput, refill, select } from "../parts/dom.js";
import { copyPgn, downloadPgn, exportDialog } from "../parts/export.js";
import { GameList } from "../parts/game-list.js";
import {
  cameraButton,
  fileButton,
  isFen,
  openPosition,
  openRepair,
  openText,
  origin,
  take,
} from "../parts/intake.js";
import { messageOf } from "../parts/notices.js";
import { Replay } from "../parts/replay.js";
import { display, languageChoices, languageOf } from "../parts/settings.js";
import { TagsForm } from "../parts/tags-form.js";
import { TextBox, spanOf } from "../parts/text-box.js";
import { FORMAT_NAMES, counted, known, players, sentence } from "../parts/words.js";
import { editOf, text, viewer } from "../parts/work.js";

export const title = "Read";

const LONGEST_SHOWN = 60_000; // of a longer text, the box holds only the selected game
const MOST_PROBLEMS = 20;
const EXAMPLES = {
  German:
    "1. e4 e5 2. Sf3 d6 3. Lc4 Lg4 4. Sc3 g6? 5. Sxe5! Lxd1?? (5... dxe5 6. Dxg4 ±) 6. Lxf7+ Ke7 7. Sd5# 1-0",
  Descriptive: "1. P-K4 P-K4 2. P-KB4 PxP 3. B-B4 Q-R5ch 4. K-B1 P-QKt4 5. BxP Kt-KB3 6. Kt-KB3 Q-R3",
  "With a slip":
    "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nd7 5. e3 Be7 6. Nf3 O-O 7. Rc1 c6 8. Bd3 dxc4 9. Bxc4 Nd5",
  FEN: "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4",
};

const newSignal = latestOnly();
const replay = new Replay();
const list = new GameList((key) => (viewer.save({ key }), showGame(newSignal(), { picked: true })));
const tagsForm = new TagsForm(onTags);
const box = new TextBox({
  "aria-label": "Moves, a game or a FEN",
  placeholder: "Paste or type moves or a FEN, or drop a file or a picture here.",
  oninput: onInput,
});
const verdict = h("div", { class: "verdict", role: "status" });
const problems = h("ul", { class: "problems", "aria-label": "Problems" });
const overrule = h("div", { class: "fields" });
const heading = h("header", { class: "game-heading" });

let file = textFile("");
let filed = "";
let overview = { games: [], notes: [] };
let game = null;
let part = { start: 0, end: 0, line: 1 }; // what the box holds of the text
let timer;

const reading = () => ({ format: viewer.format, lang: viewer.lang, fen: viewer.fen });

function source() {
  if (filed !== text.content) file = textFile((filed = text.content));
  return { kind: "text", files: [file], ...reading() };
}

const subject = () => ({
  source: source(),
  edits: viewer.edits,
  key: viewer.key,
  count: overview.games.length,
  ...game,
});

const gamePanels = h(
  "div",
  { class: "game-panels", hidden: true },
  h(
    "section",
    { class: "board-panel", "aria-label": "Board" },
    replay.board.element,
    replay.controls,
    replay.explanation,
  ),
  h(
    "section",
    { class: "card game-card", "aria-label": "Game" },
    heading,
    replay.moves,
    h("details", {}, h("summary", {}, "Edit the tags"), tagsForm.element),
    h(
      "div",
      { class: "row" },
      button([icon("download"), "Download PGN"], () => downloadPgn(subject()), { class: "primary" }),
      iconButton("copy", "Copy PGN", () => copyPgn(subject()), { class: "square" }),
      button("Export…", () => exportDialog(subject())),
    ),
  ),
);

export const element = h(
  "div",
  { class: "read" },
  h(
    "header",
    { class: "welcome" },
    h("h1", {}, "Chess, however it was written"),
    h(
      "p",
      {},
      "Moves in any language or notation, a photo of a scoresheet, a diagram from a book. You get correct PGN or FEN, and are told wherever there is doubt.",
    ),
  ),
  h(
    "div",
    { class: "input-panel" },
    h(
      "section",
      { class: "card box-card", "aria-label": "Input" },
      box.element,
      h(
        "div",
        { class: "row box-tools" },
        fileButton([icon("file"), "Choose files"], take),
        cameraButton(take),
        button("Clear", () => (openText(""), box.input.focus()), { class: "quiet when-filled push" }),
      ),
    ),
    h(
      "section",
      { class: "findings when-filled", "aria-label": "Findings" },
      verdict,
      problems,
      h("details", {}, h("summary", {}, "Read it another way"), overrule),
    ),
    list.element,
  ),
  gamePanels,
  h(
    "footer",
    { class: "welcome" },
    h(
      "div",
      { class: "row" },
      h("span", { class: "muted" }, "Try"),
      Object.entries(EXAMPLES).map(([name, example]) =>
        button(name, () => openText(example), { class: "pill" }),
      ),
    ),
    h(
      "p",
      { class: "muted small" },
      "Everything is read on this computer. Online games can be ",
      h("a", { href: "#/fetch" }, "fetched from Lichess or Chess.com"),
      ".",
    ),
  ),
);

function onInput(event) {
  const pasted = event.inputType === "insertFromPaste";
  if (pasted && !text.content.trim() && isFen(box.value)) return openPosition(box.value.trim());
  const before = text.content.slice(part.start, part.end);
  text.save({ content: text.content.slice(0, part.start) + box.value + text.content.slice(part.end) });
  part.end = part.start + box.value.length;
  // Another game must not inherit this one's tags or settings.
  const replaced = pasted && wholeWasSelected === before && box.value === text.content;
  if (replaced || !text.content.trim()) (viewer.reset(), showOverrule());
  newSignal();
  for (const fix of problems.querySelectorAll("button")) fix.disabled = true;
  clearTimeout(timer);
  timer = setTimeout(() => refresh({ typed: true }), pasted ? 0 : 220);
}

let wholeWasSelected = null;
box.input.addEventListener("beforeinput", () => {
  const { selectionStart, selectionEnd, value } = box.input;
  wholeWasSelected = selectionEnd - selectionStart >= value.trim().length ? value : null;
});

function onTags(changes) {
  Object.assign(editOf(viewer, viewer.key).tags, changes);
  viewer.save();
  for (const { tags } of [game, overview.games.find(({ key }) => key === viewer.key)])
    Object.assign(tags, changes);
  showHeading();
  list.show(overview.games, viewer.key);
  if (changes.Result) replay.show(game, { stay: true });
}

function showHeading() {
  const { Event, Site, Date } = game.tags;
  const place = [Event, Site, Date?.replace(/\.\?\?/g, "")].filter(known).join(" · ");
  fill(heading, h("h2", {}, players(game.tags) || "Moves"), place && h("p", { class: "muted" }, place));
}

function showOverrule() {
  const change = (name) => (value) => (viewer.save({ [name]: value }), refresh({ typed: true }));
  const formats = catalogue.input_formats.map((format) => [format, FORMAT_NAMES[format] ?? format]);
  const start = literalInput({
    value: viewer.fen,
    placeholder: "FEN, if not the usual one",
    onchange: () => change("fen")(start.value.trim()),
  });
  fill(
    overrule,
    field("Notation", select([["", "Detect"], ...formats], viewer.format, change("format"))),
    field("Language", select([["", "Detect"], ...languageChoices], viewer.lang, change("lang"))),
    field("Starting position", start, { class: "field whole" }),
    h(
      "div",
      { class: "row whole" },
      button("As a FEN", () => openPosition(text.content.trim().slice(0, 300).replace(/\s+/g, " "))),
      button("As a record with slips", repair),
      origin.pdfs.length > 0 && button("The PDF’s diagrams", () => take(origin.pdfs, { kind: "diagrams" })),
      origin.pdfs.length > 0 && button("The PDF as scoresheets", () => take(origin.pdfs, { kind: "sheets" })),
    ),
  );
}

/** The stretch of text from the selected game's first line to the next game's. */
function partOfGame() {
  const at = overview.games.findIndex(({ key }) => key === viewer.key);
  if (at < 0) return { start: 0, end: text.content.length, line: 1 };
  const line = at ? overview.games[at].line : 1;
  const next = overview.games.slice(at + 1).find((other) => other.line > overview.games[at].line);
  const offset = (number) => spanOf(text.content, { line: number, column: 1 })?.[0];
  return { start: offset(line) ?? 0, end: (next && offset(next.line)) ?? text.content.length, line };
}

function showPart() {
  const long = text.content.length > LONGEST_SHOWN;
  part = long ? partOfGame() : { start: 0, end: text.content.length, line: 1 };
  box.value = text.content.slice(part.start, part.end);
}

function repair() {
  const { start, end } = partOfGame();
  return openRepair(
    text.content.length > LONGEST_SHOWN ? text.content.slice(start, end) : text.content,
    reading(),
  );
}

function problemItem(problem, span, first) {
  const fix = (move) =>
    button(move, () => box.replace(span, move), { class: "fix", "aria-label": `Replace with ${move}` });
  const show = () => (
    box.select(span),
    box.mark([{ span, class: `${problem.severity} current` }]),
    box.revealMark()
  );
  const place = span && button(`Line ${problem.line}`, show, { class: "link" });
  const repairable = first && problem.severity === "error" && problem.ply;
  return h(
    "li",
    { class: problem.severity },
    h("p", {}, sentence(problem.message), " ", place),
    problem.hint && h("p", { class: "muted" }, sentence(problem.hint)),
    span &&
      problem.candidates &&
      h("div", { class: "row" }, h("span", { class: "muted" }, "Change to"), problem.candidates.map(fix)),
    repairable && button("Let the later moves decide…", repair, { class: "link" }),
  );
}

function showProblems(found) {
  const rank = ({ severity }) => ["error", "warning", "note"].indexOf(severity);
  const shown = found.toSorted((one, other) => rank(one) - rank(other)).slice(0, MOST_PROBLEMS);
  const spans = shown.map((problem) => spanOf(box.value, problem, part.line));
  box.mark(
    shown
      .map(({ severity }, at) => ({ span: spans[at], class: [severity, !at && "current"] }))
      .filter(({ span }) => span),
  );
  refill(problems, [
    shown.map((problem, at) => problemItem(problem, spans[at], !at)),
    found.length > shown.length && h("li", { class: "note" }, `And ${found.length - shown.length} more.`),
  ]);
}

function showVerdict() {
  const { format, lang } = game.notation;
  const plies = game.nodes.filter((node) => !node.aside).length - 1;
  const language = !["uci", "iccf", "figurine"].includes(format) && languageOf(lang)?.name;
  const words = { ok: "All moves are legal", doubtful: "Legal, with doubts", error: "Has an error" };
  fill(
    verdict,
    h("span", { class: ["chip", game.status] }, game.status === "ok" && icon("check"), words[game.status]),
    h(
      "span",
      { class: "muted" },
      [FORMAT_NAMES[format], language, counted(Math.ceil(plies / 2), "move")].filter(Boolean).join(" · "),
    ),
  );
}

function showNoGame(...message) {
  game = null;
  gamePanels.hidden = true;
  fill(verdict, message);
  showProblems(overview.notes);
  list.show([], null);
}

async function showGame(signal, { typed, picked }) {
  const { key } = viewer;
  const shown = await call(
    "game",
    { source: source(), key, edits: viewer.edits, display: display() },
    signal,
  );
  const stay = !typed && !picked && game?.nodes.length === shown.nodes.length;
  game = shown;
  gamePanels.hidden = false;
  element.classList.add("has-game");
  if (!typed || box.value.length > LONGEST_SHOWN) showPart();
  if (picked) box.scrollToLine(overview.games.find((one) => one.key === key).line - part.line + 1);
  replay.show(game, { stay, atEnd: !picked || game.status === "error" });
  list.show(overview.games, key);
  tagsForm.show(game.tags);
  showHeading();
  showVerdict();
  showProblems([...game.problems, ...overview.notes]);
  if (document.activeElement !== box.input || !stay) box.revealMark();
}

async function refresh({ typed }) {
  const signal = newSignal();
  const position = overview.games.findIndex(({ key }) => key === viewer.key);
  overview = { games: [], notes: [] };
  element.classList.toggle("filled", Boolean(text.content.trim()));
  if (!text.content.trim()) {
    element.classList.remove("has-game");
    return showNoGame();
  }
  if (isFen(text.content)) {
    return showNoGame(
      "This is a position.",
      button("Open it in the editor", () => openPosition(text.content.trim()), { class: "primary" }),
    );
  }
  try {
    overview = await follow("games", { source: source(), edits: viewer.edits }, { signal });
    const { games } = overview;
    if (!games.length)
      return showNoGame(
        h("span", { class: "muted" }, "No moves found yet. A game starts like this: 1. e4 e5"),
      );
    if (!games.some(({ key }) => key === viewer.key)) {
      viewer.save({
        key: (games[position] ?? games.find(({ status }) => status === "error") ?? games[0]).key,
      });
    }
    await showGame(signal, { typed });
  } catch (error) {
    showNoGame(h("span", { class: "error-text" }, messageOf(error)));
  } finally {
    if (!signal.aborted && box.input.readOnly) {
      box.input.readOnly = false;
      if (!game) showPart();
    }
  }
}

export function show() {
  if (filed !== text.content) [game, overview] = [null, { games: [], notes: [] }];
  box.input.readOnly = text.content.length > LONGEST_SHOWN; // until it is known which part to show
  if (box.input.readOnly) box.value = "";
  else showPart();
  showOverrule();
  if (!text.content && matchMedia("(hover: hover)").matches && !document.querySelector("dialog[open]"))
    box.input.focus();
  refresh({});
}

export const onKey = (key) => Boolean(game) && replay.onKey(key);
