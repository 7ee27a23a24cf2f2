// The review of scans and repairs: a queue of doubts, through one game or a whole round.

import { Desk } from "../desk/desk.js";
import { Loading, placeholder } from "../desk/loading.js";
import { cameraButton } from "../parts/camera.js";
import { button, chooseFiles, iconButton, key } from "../parts/controls.js";
import { html, when } from "../parts/dom.js";
import { exportDialog } from "../parts/export-dialog.js";
import { copyPgn, downloadAs, shareButton } from "../parts/export.js";
import { icon } from "../parts/icons.js";
import { languageName, locale, t, tAs, tCount } from "../parts/language.js";
import { problemList } from "../parts/notices.js";
import { languageOf } from "../parts/settings.js";
import { sentence } from "../parts/words.js";
import { checked, doubtsIn, gapsIn, isNamed } from "./review/checks.js";
import { closeReview, session, work } from "./review/input.js";
import { AS_PAGES, addButtons, addPages, askForPairings, optionsDialog } from "./review/options.js";
import { askForPlayers, focusPlayers, playersCard } from "./review/players-card.js";
import { titleOf } from "./review/lists.js";
import { isOfTheTags, whatToCheck } from "./review/questions.js";
import { isAtTable, queue, roundTable, showTable, toNextDoubt } from "./review/round.js";

export const title = tAs("view", "Review");

const LEGEND = [
  ["← →", tAs("key", "step")],
  ["N", t("next doubt")],
  ["P", t("previous doubt")],
  ["U", tAs("key", "undo")],
  ["W", t("who played")],
  ["R", t("the round")],
  ["Z", tAs("key", "zoom")],
  ["F", tAs("key", "flip")],
];

const desk = new Desk(session);
const loading = new Loading(session);

const downloadAll = () => downloadAs("pgn", session.subject(true));

function invitation() {
  const { pairings } = work.state;
  return placeholder(
    t("Scoresheets to PGN"),
    html`<p>
        ${t("Drop photos or scans here: one sheet, both players’ copies, or a whole round with its pairing list, in any order. You check only the moves that are in doubt.")}
      </p>
      ${when(pairings.length, () => html`<p class="row"><span class="chip ok">${icon("check")}${tCount(pairings.length, "A pairing list of {count} board", "A pairing list of {count} boards")}</span><span class="muted">${titleOf(pairings)}</span>${button(t("Remove"), closeReview, "link")}</p>`)}
      <div class="row">
        ${button([icon("file"), t("Choose pictures")], () => chooseFiles(addPages), "primary")}
        ${cameraButton(AS_PAGES)}
        ${when(!pairings.length, () => button([icon("plus"), t("Pairing list")], askForPairings))}
      </div>`,
  );
}

function nothingToShow() {
  const { news, fault } = loading;
  if (news)
    return placeholder(
      tAs("under way", "Reading"),
      html`<progress aria-label=${tAs("under way", "Reading")}></progress>
        <p class="muted" role="status">${news.text}</p>`,
    );
  return placeholder(
    fault ? t("This cannot be read") : session.shown.id ? t("No game was found") : t("Reading was stopped"),
    html`${(fault ? [fault] : session.shown.notes).map(({ message }) => html`<p class="error-text">${sentence(message)}</p>`)}
      <div class="row">
        ${button(t("Try again"), show)} ${button(t("Read it another way"), optionsDialog)} ${addButtons()}
      </div>`,
  );
}

function summary(games) {
  const { game } = session.shown;
  const [left, flawed] = [doubtsIn(games), games.filter(({ warnings }) => warnings.length).length];
  const decided = games.reduce((sum, one) => sum + one.decided, 0);
  const sheets = games.length > 1 ? tCount(games.length, "Scoresheets of {count} game", "Scoresheets of {count} games") : t("Scoresheet");
  const languages = new Intl.ListFormat(locale).format([...new Set(game.languages)].filter(languageOf).map((code) => languageName(code)));
  return html`<div class="summary">
    <h1>
      ${left ? tCount(left, "{count} doubt to check", "{count} doubts to check") : flawed ? tCount(flawed, "{count} game to look at", "{count} games to look at") : t("No doubt is left")}
    </h1>
    <progress
      value=${left + flawed ? decided / (decided + left + flawed) : 1}
      aria-label=${t("Doubts checked")}
    ></progress>
    ${button([game.pages.length ? sheets : t("Typed record"), languages].filter(Boolean).join(" · "), optionsDialog, "link small")}
  </div>`;
}

/** What stands in the card when no move is selected: the next thing to do. */
function closingCard(games, own) {
  const ownFirst = (some) => some.find((one) => one === own) ?? some[0];
  const unnamed = games.filter((one) => !isNamed(one));
  const flawed = ownFirst(games.filter(({ warnings }) => warnings.length));
  const [gaps, toCheck] = [gapsIn(session.shown, games), whatToCheck(own)];
  const failed = own.status === "error";
  const goesOn = doubtsIn(games) > 0;
  const length = Math.ceil((session.shown.game.stops.length - 1) / 2);
  const saving = [
    icon("download"),
    games.length > 1 ? tCount(games.length, "Download all {count} game", "Download all {count} games") : t("Download the game"),
  ];
  const [next, act] = goesOn
    ? [t("Next doubt"), desk.keys.n]
    : flawed
      ? [
          flawed === own ? t("Go to its tags") : t("Go to game {number}", { number: games.indexOf(flawed) + 1 }),
          () => askForPlayers(flawed.id),
        ]
      : [saving, downloadAll];
  const heading = failed
    ? t("This game cannot be read")
    : own.warnings.length
      ? t("This game needs a look")
      : goesOn || flawed
        ? t("This game is done")
        : gaps.length
          ? games.length > 1
            ? t("These games are checked")
            : t("This game is checked")
          : t("All checked");
  return html`<div class="closing">
    ${when(!failed && !own.warnings.length, () => html`<span class="seal">${icon("check")}</span>`)}
    <h2>${heading}</h2>
    ${when(!failed, () => html`<p class="muted">${tCount(length, "{count} move, all legal. To change one, pick it in the list.", "{count} moves, all legal. To change one, pick it in the list.")}</p>`)}
    ${when(toCheck, () => html`<p>${button(toCheck, focusPlayers, "link")}</p>`)}
    ${when(gaps.length && !goesOn && !flawed, () => html`<p>${gaps.join(" ")} ${button(t("See which"), () => showTable(true), "link")}</p>`)}
    ${button([next, key("Enter")], act, "primary")}
    ${when(unnamed.length, () => button(games.length > 1 ? tCount(unnamed.length, "Name the players of {count} game", "Name the players of {count} games") : t("Name the players"), () => askForPlayers(ownFirst(unnamed).id)))}
  </div>`;
}

/** The table of a round has the pages that were not read in full. */
function notes() {
  const { notes, unread } = session.shown;
  if (work.state.kind !== "sheets" || !unread.length) return notes;
  const remedy = button(t("See the round"), () => showTable(true), "link");
  return [{ severity: "warning", message: tCount(unread.length, "{count} page could not be read", "{count} pages could not be read"), remedy }];
}

const gameView = (games, own) =>
  html`${problemList([...notes(), ...own.problems.filter((problem) => !isOfTheTags(problem))])}
    ${desk.view(() => closingCard(games, own))} ${playersCard(games)}
    <p class="legend muted small">
      ${LEGEND.map(([name, use]) => html`<span><kbd>${name}</kbd>${use}</span>`)}
    </p>`;

function content() {
  if (!work.state.kind) return invitation();
  if (!session.shown.game && (loading.fault || !session.shown.boards)) return nothingToShow();
  if (!session.shown.game)
    return html`<div class="review-bar">
        <h1>${t("No game was found yet")}</h1>
        <div class="row">${addButtons()}${button(t("Close this review"), closeReview, "quiet")}</div>
      </div>
      ${roundTable([])}`;
  const games = checked(session.games);
  const own = games.find(({ id }) => id === work.state.current);
  return html`<header class="review-bar">
      ${summary(games)}
      <div class="row">
        ${addButtons()}
        ${iconButton("copy", t("Copy PGN"), () => copyPgn(session.subject(true)), { kind: "square" })}
        ${shareButton(() => session.subject(true))}
        ${button(t("Export…"), () => exportDialog(session.subject(false)))}
        ${button([icon("download"), t("Download PGN")], downloadAll, "primary")}
      </div>
    </header>
    ${queue(games)} ${isAtTable() ? roundTable(games) : gameView(games, own)}`;
}

export const view = () => html`<div class="review" aria-busy=${session.waiting}>${content()}</div>`;

export const show = () => loading.start();

export const step = (direction) => loading.step(direction);

export function onKey(name) {
  if (!session.shown.game) return false;
  const atTable = isAtTable();
  const action = {
    r: () => showTable(!atTable),
    ...(atTable ? { Enter: toNextDoubt, n: toNextDoubt } : { w: focusPlayers }),
  }[name];
  action?.();
  return Boolean(action) || (!atTable && desk.onKey(name));
}
