// A whole book: each page beside its games and diagrams, the doubts against the print, and the study that comes of it.

import { Desk } from "../desk/desk.js";
import { Loading, placeholder } from "../desk/loading.js";
import { answerTo } from "../parts/api.js";
import { button, chooseFiles, field, key, select } from "../parts/controls.js";
import { html, nothing, redraw, when } from "../parts/dom.js";
import { exportDialog } from "../parts/export-dialog.js";
import { downloadAs } from "../parts/export.js";
import { icon } from "../parts/icons.js";
import { take } from "../parts/intake.js";
import { busy, dialog, problemList } from "../parts/notices.js";
import { open } from "../parts/opening.js";
import { Replay } from "../parts/replay.js";
import { display, languageChoices } from "../parts/settings.js";
import { tagsForm } from "../parts/tags-form.js";
import { problemsOf } from "../parts/tags.js";
import { counted, sentence } from "../parts/words.js";
import { diagramDialog } from "./book/diagram-dialog.js";
import { spread, turn } from "./book/spread.js";
import { doubtsOf, fenOf, isLone, isUnsure, leavesOf, session, setTag, titleOf, work } from "./book/study.js";

export const title = "Book";

const desk = new Desk(session);
const loading = new Loading(session);
const replay = new Replay();
let checking = null; // the id of the work whose doubts are on the desk
let replayed = null;

const isChecking = () => checking === work.state.id && !isLone(session.selected);
const setChecking = (on) => ((checking = on ? work.state.id : null), redraw());
const closeBook = () => open("book", {}, "book");
const name = () => work.state.files[0].name;

function subject(all) {
  const found = session.subject(all);
  return all ? { ...found, tags: { Event: found.tags.StudyName ?? name() } } : found;
}

/** The selected item's doubts, or else the next item's that has any. */
const checkNext = () =>
  session.exclusively(async () => {
    const { games } = session;
    const at = games.findIndex(({ id }) => id === work.state.current);
    const next = [...games.slice(at), ...games].find(doubtsOf);
    await session.select(next.id);
    setChecking(!isLone(next));
    if (isLone(next)) diagramDialog(next);
  });

function options(close) {
  const { files, lang } = work.state;
  const closing = (action) => (value) => (close(), action(value));
  const setLanguage = (lang) =>
    busy("Reading", (say, signal) => session.revise(() => ({ lang }), say, signal));
  const as = (kind, label) =>
    button(
      label,
      closing(() => take(files, { kind })),
    );
  return html`${field("Piece letters", select([["", "Detect"], ...languageChoices], lang, closing(setLanguage)))}
    <div class="row">
      ${as("text", "Only its text")} ${as("diagrams", "Only its diagrams")}
      ${as("sheets", "They are scoresheets")}
    </div>
    <div class="row end">${button("Close this book", closing(closeBook))}</div>`;
}

const optionsDialog = () => dialog("How this is read", options);

const invitation = () =>
  placeholder(
    "A book to a study",
    html`<p>
        Drop a PDF, an EPUB, a Word file, a text, or photos of the pages. You get its games, lines and
        diagrams, with their notes, and check only what is in doubt.
      </p>
      ${button([icon("file"), "Choose a book"], () => chooseFiles((files) => take(files, { kind: "book" })), "primary")}`,
  );

const arriving = ({ text, rows, pages = [] }) =>
  html`<header class="review-bar">
      <div class="summary">
        <h1>Reading</h1>
        <progress aria-label="Reading"></progress><span class="muted small" role="status">${text}</span>
      </div>
      ${button("Stop", closeBook)}
    </header>
    ${spread(leavesOf(rows, pages), rows.at(-1)?.id, () => nothing)}`;

function missed() {
  const found = session.shown.account?.missed ?? [];
  const place = ({ page, line }) => (page ? `Page ${page}: ` : line ? `Line ${line}: ` : "");
  const problems = found.map((one) => ({
    severity: "note",
    message: `${place(one)}${one.label} ${one.reason}`.trim(),
  }));
  return when(
    found.length,
    () =>
      html`<details>
        <summary>Missed: ${found.length}</summary>
        ${problemList(problems, "Missed")}
      </details>`,
  );
}

const nothingFound = () =>
  placeholder(
    loading.fault ? "This cannot be read" : "No game or diagram was found",
    html`${when(loading.fault, () => html`<p class="error-text">${sentence(loading.fault.message)}</p>`)}
      ${missed()}
      <div class="row">
        ${button("Try again", show)} ${button("Read it another way", optionsDialog)}
        ${button("Close", closeBook)}
      </div>`,
  );

/** The selected item with its notes and variations. A diagram is shown as it is, even if nobody can play from it. */
function replayOf(item) {
  const { source, edits, key } = session.subject(false);
  const request = { source, key, edits: { [key]: { pins: edits[key].pins } }, display: display() };
  const game = answerTo("game", request);
  if (!game) return null;
  const shown = JSON.stringify([request, fenOf(item)]);
  if (shown !== replayed)
    replay.load(isLone(item) ? { nodes: [{ ...game.nodes[0], fen: fenOf(item) }] } : game, {});
  replayed = shown;
  return game;
}

function detail(leaf) {
  const item = session.selected;
  const game = leaf.items.some(({ id }) => id === item.id) && replayOf(item);
  if (!game) return nothing;
  const problems = problemsOf({ ...item, tags: item.read }, item.edits).filter(
    ({ code }) => !(item.edits.FEN && /^(uncertain-diagram|turn-assumed)$/.test(code)),
  );
  const settle = isLone(item)
    ? () => diagramDialog(item)
    : item.open
      ? checkNext
      : () => (desk.goTo(1), setChecking(true));
  const words = isLone(item)
    ? isUnsure(item)
      ? "Check the diagram"
      : "Correct the diagram"
    : item.open
      ? `Check ${counted(item.open, "doubt")}`
      : "Correct a move";
  return html`<div class="game-panels">
    ${replay.panel()}
    <section class="card game-card" aria-label="Game">
      <header class="game-heading">
        <h2>${titleOf(item)}</h2>
        <p class="muted small opening">${game.opening ?? ""}</p>
      </header>
      ${replay.moves(item.tags, game.status)} ${problemList(problems)}
      <div class="row">${button(words, settle, doubtsOf(item) ? "primary" : "")}</div>
      <details>
        <summary>Edit the tags</summary>
        ${tagsForm(item.read, item.edits, (tag, value) => setTag(session.selected, tag, value))}
      </details>
    </section>
  </div>`;
}

const closingCard = (left) =>
  html`<div class="closing">
    <span class="seal">${icon("check")}</span>
    <h2>${left ? "This game is done" : "All checked"}</h2>
    ${left ? button(["Next doubt", key("Enter")], checkNext, "primary") : button(["Back to the page", key("Enter")], () => setChecking(false), "primary")}
  </div>`;

function content() {
  if (!work.state.kind) return invitation();
  if (!session.shown.game) return loading.news ? arriving(loading.news) : nothingFound();
  const [items, { account, pages }] = [session.games, session.shown];
  const left = items.reduce((sum, item) => sum + doubtsOf(item), 0);
  const counts = [
    counted(account.games, "game"),
    counted(account.lines, "line"),
    counted(account.diagrams, "diagram"),
  ];
  const exportAll = (to) =>
    exportDialog(
      { ...subject(false), tags: subject(true).tags },
      { to, key: items.length > 1 ? "" : items[0].key },
    );
  return html`<header class="review-bar">
      <div class="summary">
        <h1>${left ? `${counted(left, "doubt")} to check` : "No doubt is left"}</h1>
        ${button(`${name()} · ${counts.join(", ")}`, optionsDialog, "link small")}
      </div>
      <div class="row">
        ${isChecking() ? button("Back to the page", () => setChecking(false)) : when(left, () => button("Check the doubts", checkNext))}
        ${button("Worksheet…", () => exportAll("worksheet"))} ${button("Export…", () => exportAll("pgn"))}
        ${button([icon("download"), "Download PGN"], () => downloadAs("pgn", subject(true)), "primary")}
      </div>
    </header>
    ${
      isChecking()
        ? html`<h2>${titleOf(session.selected)}</h2>
            ${desk.view(() => closingCard(left))}`
        : [spread(leavesOf(items, pages), work.state.current, detail), missed()]
    }`;
}

export const view = () => html`<div class="review book" aria-busy=${session.waiting}>${content()}</div>`;

export const show = () => loading.start();

export const step = (direction) => loading.step(direction);

export function onKey(key) {
  if (!session.shown.game) return false;
  if (isChecking()) return desk.onKey(key);
  const pages = { PageUp: -1, PageDown: 1 }[key];
  if (pages) turn(leavesOf(session.games, session.shown.pages), pages);
  return Boolean(pages) || replay.onKey(key);
}
