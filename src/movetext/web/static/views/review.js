// The review of scans and repairs: a queue of doubts, through one game or a whole round.

import { call, follow, latestOnly } from "../parts/api.js";
import { Board, ends, marksOf, pieceImage } from "../parts/board.js";
import { END, MOST_CHOICES, decisionCard } from "../parts/decision-card.js";
import { button, fill, h, icon, iconButton, refill, reveal } from "../parts/dom.js";
import { copyPgn, downloadPgn, exportDialog } from "../parts/export.js";
import { cameraButton, fileButton, take } from "../parts/intake.js";
import { announce, ask, messageOf, toast } from "../parts/notices.js";
import { PlayersCard, isNamed } from "../parts/players-card.js";
import { RecordPane } from "../parts/record-pane.js";
import { addButtons, optionsDialog } from "../parts/review-options.js";
import { closingCard, doubtsIn, gameButtons, moveButtons, roundSummary } from "../parts/review-status.js";
import { display } from "../parts/settings.js";
import { PIECE_NAMES, counted, sentence } from "../parts/words.js";
import { editOf, review, reviewInput } from "../parts/work.js";

export const title = "Review";

const LONGEST_HISTORY = 300;

const newSignal = latestOnly();
const board = new Board("Board. Play the right move: Enter lifts a piece and puts it down", {
  targets: (square) =>
    stop()
      .legal.filter((uci) => uci.startsWith(square))
      .map((uci) => ends(uci)[1]),
  move: playOnBoard,
});
const record = new RecordPane(goTo);
const playersCard = new PlayersCard(onTags);
const summary = h("div", { class: "summary" });
const tools = h("div", { class: "row" });
const queue = h("div", { class: "queue", role: "group", "aria-label": "Games" });
const notes = h("ul", { class: "problems", "aria-label": "Problems" });
const card = h("section", { class: "card decision", tabindex: -1, "aria-label": "The move under review" });
const moves = h("div", { class: "moves", role: "group", "aria-label": "Moves" });
const undoButton = iconButton("undo", "Undo (U)", undo);

let games = []; // a row for each game of the round
let skipped = []; // pages and text that belong to no game
let texts = [];
let game = null;
let flipped = false;
let waiting = false;
let ahead = null;

const source = () => ({ ...reviewInput });
const row = (key = review.key) => games.find((one) => one.key === key);
const stop = () => game.stops[(review.ply ?? game.stops.length) - 1];
const openPlies = () => game.stops.filter(({ state }) => state === "open").map(({ ply }) => ply);
const subject = (all) => ({
  ...game,
  source: source(),
  edits: review.edits,
  key: all && games.length > 1 ? null : review.key,
  count: games.length,
});

const KEYS = {
  Enter: () => (review.ply ? decide(stop().choices[0].uci) : card.querySelector(".primary").click()),
  ArrowLeft: () => goTo(review.ply ? review.ply - 1 : stop().ply),
  ArrowRight: () => goTo(stop().ply + 1),
  Home: () => goTo(1),
  End: () => goTo(game.stops.length),
  n: () => exclusively(() => toDoubt(1)),
  p: () => exclusively(() => toDoubt(-1)),
  e: () => review.ply && decide(END),
  t: () => card.querySelector("input")?.focus(),
  w: () => playersCard.focus(),
  u: undo,
  z: () => record.toggleZoom(),
  f: () => ((flipped = !flipped), showBoard()),
};

const desk = [
  h("header", { class: "review-bar" }, summary, tools),
  queue,
  notes,
  h(
    "div",
    { class: "desk" },
    record.element,
    h(
      "section",
      { class: "board-panel", "aria-label": "Position" },
      board.element,
      h(
        "div",
        { class: "board-controls" },
        iconButton("flip", "Flip the board (F)", KEYS.f),
        h(
          "div",
          { class: "row" },
          iconButton("first", "Previous doubt (P)", KEYS.p),
          iconButton("previous", "Previous move (←)", KEYS.ArrowLeft),
          iconButton("next", "Next move (→)", KEYS.ArrowRight),
          iconButton("last", "Next doubt (N)", KEYS.n),
        ),
        undoButton,
      ),
      moves,
    ),
    card,
  ),
  playersCard.element,
  h(
    "p",
    { class: "legend muted small" },
    [
      ["← →", "step"],
      ["N", "next doubt"],
      ["P", "previous doubt"],
      ["U", "undo"],
      ["W", "who played"],
      ["Z", "zoom"],
      ["F", "flip"],
    ].map(([name, use]) => h("span", {}, h("kbd", {}, name), use)),
  ),
];

export const element = h("div", { class: "review" });

function showPlaceholder(heading, ...content) {
  game = null;
  fill(element, h("div", { class: "empty" }, h("h1", {}, heading), content));
}

function showInvitation() {
  const takeSheets = (files) => take(files, { kind: "sheets" });
  showPlaceholder(
    "Scoresheets to PGN",
    h(
      "p",
      {},
      "Drop photos or scans here: one sheet, both players’ copies, or a whole round in any order. You check only the moves that are in doubt.",
    ),
    h(
      "div",
      { class: "row" },
      fileButton([icon("file"), "Choose pictures"], takeSheets, { multiple: true }, { class: "primary" }),
      cameraButton(takeSheets),
    ),
  );
}

function showStatus() {
  fill(summary, roundSummary(games, game));
  queue.hidden = games.length < 2;
  refill(
    queue,
    gameButtons(games, (key) => exclusively(() => openGame(key))),
  );
  reveal(queue, queue.querySelector('[aria-pressed="true"]'));
  refill(moves, moveButtons(game.stops, goTo), card);
  reveal(moves, moves.querySelector('[aria-current="true"]') ?? moves.lastElementChild);
}

function showBoard(previewed, slide = false) {
  if (!game) return; // a choice loses the focus as its game is closed
  const { fen, ply, choices } = stop();
  const arrows = choices
    .slice(0, MOST_CHOICES)
    .map(({ uci }, rank) => ({ uci, kind: (previewed ? uci === previewed : !rank) ? "chosen" : "other" }));
  board.show({
    fen,
    flipped,
    slide,
    arrows: arrows.reverse(),
    marks: marksOf(game.stops[ply - 2]?.choices[0].uci),
  });
}

const ACTIONS = {
  decide,
  type: playTyped,
  preview: showBoard,
  leaveInput: () => card.focus(),
  nextDoubt: KEYS.n,
  download: () => downloadPgn(subject(true)),
  name: askForPlayers,
};

function render(slide = false) {
  refill(card, review.ply ? decisionCard(game, stop(), ACTIONS) : closingCard(games, game, ACTIONS), card);
  card.dataset.state = review.ply ? stop().state : "done";
  undoButton.disabled = !review.history.length;
  record.show(game, stop().ply, texts);
  showStatus();
  showBoard(null, slide);
  lookAhead();
  const { number, choices, state } = stop();
  announce(
    review.ply
      ? `${number} ${choices[0].label ?? "end of the game"}${state === "open" ? ", in doubt" : ""}`
      : "No doubt is left in this game",
  );
}

function goTo(ply) {
  if (!game.stops[ply - 1]) return;
  const slide = Math.abs(ply - stop().ply) === 1;
  review.save({ ply });
  render(slide);
}

const requestFor = (key, decision) => ({
  source: source(),
  key,
  pins: editOf(review, key).pins,
  decision,
  display: display(),
});

/** While the user looks at a doubt, the game is decoded for the likeliest answer, so that it shows at once. */
function lookAhead() {
  if (!review.ply || stop().state !== "open") return;
  const request = requestFor(review.key, { ply: review.ply, move: stop().choices[0].uci });
  if (ahead && (!ahead.settled || ahead.request === JSON.stringify(request))) return;
  const started = { request: JSON.stringify(request), answer: call("review", request).catch(() => null) };
  started.answer.then(() => (started.settled = true));
  ahead = started;
}

/** Fetch a game under the user's pins, with one more decision if there is one. */
async function load(key, decision, signal) {
  const request = requestFor(key, decision);
  const early = ahead?.request === JSON.stringify(request) && structuredClone(await ahead.answer);
  signal.throwIfAborted();
  game = early || (await call("review", request, signal));
  Object.assign(editOf(review, key), { pins: game.pins, pages: row(key).pages });
  Object.assign(game.tags, review.edits[key].tags);
  review.save({ key, ply: game.stops[review.ply - 1] ? review.ply : null });
  Object.assign(row(), { open: openPlies().length, status: game.status, tags: game.tags });
  if (!element.contains(desk[0])) fill(element, desk);
  fill(
    notes,
    [...skipped, ...game.problems].map(({ severity, message }) =>
      h("li", { class: severity }, sentence(message)),
    ),
  );
  playersCard.show(game, games);
}

async function openGame(key, direction = 1) {
  await load(key, null, newSignal());
  review.save({ ply: openPlies().at(direction > 0 ? 0 : -1) ?? null });
  render();
}

/** The next doubt in a direction: in this game, or else in the next one that has any. */
async function toDoubt(direction, from = stop().ply) {
  const plies = direction > 0 ? openPlies() : openPlies().reverse();
  const next = plies.find((ply) => (ply - from) * direction > 0);
  const at = games.indexOf(row());
  const others = games.map((_, step) => games.at((at + step * direction) % games.length)).slice(1);
  const other = others.find(({ open }) => open);
  if (!next && other) return openGame(other.key, direction);
  review.save({ ply: next ?? plies[0] ?? null });
  render();
}

/** One thing at a time: a key pressed while the game is decoded must not settle a doubt that nobody has seen. */
async function exclusively(work) {
  if (waiting) return;
  element.ariaBusy = waiting = true;
  try {
    await work();
  } finally {
    element.ariaBusy = waiting = false;
  }
}

/** Settle the current ply with a move, with END, or with null to leave it to the decoder again. */
function decide(move) {
  return exclusively(async () => {
    const { ply, state, choices } = stop();
    const before = { key: review.key, ply, pins: game.pins };
    await load(review.key, { ply, move }, newSignal());
    review.save({ history: [...review.history, before].slice(-LONGEST_HISTORY) });
    const dropped = Object.keys(before.pins).filter((at) => at > ply && !(at in game.pins)).length;
    if (dropped && move !== END)
      toast(`The later moves have shifted, so ${counted(dropped, "later decision")} had to go.`, {
        action: ["Undo", undo],
      });
    if (!move) render();
    else if (state !== "open" && move === choices[0].uci && game.stops[ply]) goTo(ply + 1);
    else await toDoubt(1, openPlies().some((open) => open > ply) ? ply : 0);
  });
}

function undo() {
  return exclusively(async () => {
    const last = review.history.at(-1);
    if (!last) return;
    editOf(review, last.key).pins = last.pins;
    review.save({ history: review.history.slice(0, -1) });
    if (!games.some(({ key }) => key === last.key)) return;
    await load(last.key, null, newSignal());
    goTo(Math.min(last.ply, game.stops.length));
  });
}

async function playOnBoard(from, to) {
  const found = stop().legal.filter((uci) => uci.startsWith(from + to));
  const piece = (letter) => [pieceImage(to[1] === "8" ? letter.toUpperCase() : letter), PIECE_NAMES[letter]];
  const promotions = [..."nbrq"].map((letter) => [from + to + letter, piece(letter)]);
  const move = found.length > 1 ? await ask("Promote to", null, promotions) : found[0];
  if (move) await decide(move);
}

async function playTyped(text) {
  const { uci } = await call("move", { fen: stop().fen, chess960: game.chess960, text, display: display() });
  await decide(uci);
}

function askForPlayers(key) {
  return exclusively(() => openGame(key).then(() => playersCard.focus()));
}

async function onTags(changes, picked) {
  Object.assign(editOf(review, review.key).tags, changes);
  Object.assign(game.tags, changes);
  review.save();
  render();
  if (!picked) return;
  playersCard.show(game, games);
  const next = !doubtsIn(games) && games.find((one) => !isNamed(one));
  if (next) await askForPlayers(next.key);
  else card.focus();
}

function showTools() {
  fill(
    tools,
    addButtons(),
    iconButton("copy", "Copy PGN", () => copyPgn(subject(true)), { class: "square" }),
    button("Export…", () => exportDialog(subject(false))),
    button([icon("download"), "Download PGN"], ACTIONS.download, { class: "primary" }),
  );
}

async function loadRound(signal) {
  const line = h("p", { class: "muted", role: "status" }, "Sending the files");
  const timer = setTimeout(
    () => signal.aborted || showPlaceholder("Reading", h("progress", { "aria-label": "Reading" }), line),
    200,
  );
  try {
    const onProgress = (news) => fill(line, news.text);
    ({ games, notes: skipped } = await follow(
      "games",
      { source: source(), edits: review.edits },
      { signal, onProgress },
    ));
    texts =
      reviewInput.kind === "repair"
        ? await Promise.all(reviewInput.files.map(({ blob }) => blob.text()))
        : [];
  } finally {
    clearTimeout(timer);
  }
  if (games.filter(dropOutdatedPins).length) await loadRound(signal);
}

/** Decisions were made on the pages of their time: with another page, the game may well go on. */
function dropOutdatedPins({ key, stale, pages }, at) {
  const edit = review.edits[key];
  const pins = Object.entries(edit?.pins ?? {});
  const kept = pins.filter(([, move]) => !stale && !(move === END && pages > edit.pages));
  if (kept.length === pins.length) return false;
  edit.pins = Object.fromEntries(kept);
  const fate = stale
    ? "your decisions no longer fit, and were dropped"
    : "it no longer ends where you ended it";
  toast(`The record of game ${at + 1} has changed, so ${fate}.`, { kind: "warning" });
  return true;
}

export async function show() {
  const signal = newSignal();
  const ways = h(
    "div",
    { class: "row" },
    button("Try again", show),
    button("Read it another way", optionsDialog),
    reviewInput.kind === "repair" && addButtons(),
  );
  if (!reviewInput.kind) return showInvitation();
  game = ahead = null;
  element.inert = element.contains(desk[0]);
  try {
    await loadRound(signal);
    if (!games.length)
      return showPlaceholder(
        "No game was found",
        skipped.map(({ message }) => h("p", {}, sentence(message))),
        ways,
      );
    const resumed = row();
    await load((resumed ?? games.find(({ open }) => open) ?? games[0]).key, null, signal);
    if (!resumed || !review.ply) review.save({ ply: openPlies()[0] ?? null });
    showTools();
    render();
  } catch (error) {
    showPlaceholder("This cannot be read", h("p", { class: "error-text" }, messageOf(error)), ways);
  } finally {
    element.inert = false;
  }
}

export function onKey(name) {
  if (!game) return false;
  const choice = review.ply && /^[1-9]$/.test(name) && stop().choices.slice(0, MOST_CHOICES)[name - 1];
  if (choice) decide(choice.uci);
  else if (!waiting) KEYS[name]?.();
  return Boolean(choice) || name in KEYS;
}
