// The one box: moves in any notation, checked as they are typed, and replayed.

import { isSite, whereItIsRead } from "../parts/back-end.js";
import { cameraButton } from "../parts/camera.js";
import { button, chooseFiles, iconButton, select } from "../parts/controls.js";
import { classes, find, html, nothing, redraw, when } from "../parts/dom.js";
import { exportDialog } from "../parts/export-dialog.js";
import { copyPgn, downloadAs, scopeChoices, shareButton } from "../parts/export.js";
import { icon } from "../parts/icons.js";
import { take } from "../parts/intake.js";
import { languageName, t, tAs, tCount } from "../parts/language.js";
import { openText } from "../parts/opening.js";
import { tagsForm } from "../parts/tags-form.js";
import { withEdits } from "../parts/tags.js";
import { dateOf, gameCount, known, players } from "../parts/words.js";
import { textOf } from "../work/text.js";
import { findings, problems } from "./read/findings.js";
import { gameList } from "./read/game-list.js";
import {
  isChecked,
  isEditable,
  part,
  refresh,
  replay,
  selected,
  setTags,
  shown,
  subject,
  work,
} from "./read/reading.js";
import { straysOf } from "./read/state.js";
import { focusBox, isPartial, textBox } from "./read/text-box.js";

export { step } from "./read/text-box.js";
export const title = tAs("view", "Read");

const EXAMPLES = {
  [languageName("de")]:
    "1. e4 e5 2. Sf3 d6 3. Lc4 Lg4 4. Sc3 g6? 5. Sxe5! Lxd1?? (5... dxe5 6. Dxg4 ±) 6. Lxf7+ Ke7 7. Sd5# 1-0",
  [t("Descriptive")]: "1. P-K4 P-K4 2. P-KB4 PxP 3. B-B4 Q-R5ch 4. K-B1 P-QKt4 5. BxP Kt-KB3 6. Kt-KB3 Q-R3",
  [t("With a slip")]:
    "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nd7 5. e3 Be7 6. Nf3 O-O 7. Rc1 c6 8. Bd3 dxc4 9. Bxc4 Nd5",
  FEN: "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4",
};

let scope = ""; // as in scopeChoices

async function scoped() {
  const all = await subject();
  return scope || all.count < 2 ? all : { ...all, key: null };
}

async function withScope() {
  const all = await subject();
  return [all, scope ? { key: all.key } : {}];
}

/** The problems, or else the selected game's first character, so that the box can scroll to it. */
function marksOf(found) {
  const marks = found
    .filter(({ span }) => span)
    .map(({ span, severity }, at) => ({ span, kind: classes(severity, !at && "current") }));
  const start = isChecked() ? shown().row?.span?.[0] - part()[0] : NaN;
  return marks.length || !(start >= 0) ? marks : [{ span: [start, start + 1], kind: "current" }];
}

/** Tags whose game has left the text are not thrown away. */
function strayTags() {
  const stray = isChecked() ? straysOf(work.state, shown().rows) : [];
  const offer = ({ tags }) =>
    button(players(tags) || Object.values(tags).join(" ") || t("Empty tags"), () => setTags(tags), "pill");
  return when(
    stray.length,
    () =>
      html`<div class="row stray">
        <span class="muted small">${t("Use the tags of a game that is gone:")}</span>${stray.slice(-5).map(offer)}
      </div>`,
  );
}

function gameCard({ game, rows }) {
  const edits = isEditable() ? selected().tags : {};
  const tags = withEdits(game.tags, edits);
  const place = [known(tags.Event), known(tags.Site), dateOf(tags)].filter(Boolean).join(" · ");
  return html`<section class="card game-card" aria-label=${t("Game")}>
    <header class="game-heading">
      <h2>${players(tags) || t("Moves")}</h2>
      ${when(place, () => html`<p class="muted">${place}</p>`)}
      ${when(game.opening, () => html`<p class="muted small opening">${game.opening}</p>`)}
    </header>
    ${replay.moves(tags, game.status)}
    <details ?inert=${!isEditable()}>
      <summary>${t("Edit the tags")}</summary>
      ${tagsForm(game.tags, edits, (name, value) => setTags({ [name]: value }, name))} ${strayTags()}
    </details>
    ${when(rows.length > 1, () => select(scopeChoices(rows.length, "one"), scope, (value) => ((scope = value), redraw()), { label: t("What to download") }))}
    <div class="row">
      ${button([icon("download"), t("Download PGN")], async () => downloadAs("pgn", await scoped()), "primary")}
      ${iconButton("copy", t("Copy PGN"), async () => copyPgn(await scoped()), { kind: "square" })}
      ${shareButton(scoped)}
      ${button(t("Export…"), async () => exportDialog(...(await withScope())))}
    </div>
  </section>`;
}

export function view() {
  const [{ game, rows, row }, found] = [shown(), problems()];
  const filled = /\S/.test(textOf(work.state));
  const place = row
    ? tCount(rows.length, "Game {number} of {count} game", "Game {number} of {count} games", {
        number: rows.indexOf(row) + 1,
      })
    : rows.length
      ? gameCount(rows.length)
      : t("Part of a long text");
  return html`<div class=${classes("read", filled && "filled", (game || rows.length) && filled && "has-game")}>
    <header class="welcome">
      <h1>${t("Chess, however it was written")}</h1>
      <p>
        ${t("Moves in any language or notation, a photo of a scoresheet, a diagram from a book. You get correct PGN or FEN, and are told wherever there is doubt.")}
      </p>
    </header>
    <div class="input-panel">
      <section class="card box-card" aria-label=${t("Input")}>
        ${when(isPartial(), () => html`<p class="box-note muted small">${place}. ${t("The box shows one at a time.")}</p>`)}
        ${textBox(marksOf(found))}
        <div class="row box-tools">
          ${button([icon("file"), t("Choose files")], () => chooseFiles(take))} ${cameraButton()}
          ${button(t("Clear"), () => openText(""), "quiet when-filled push")}
        </div>
      </section>
      ${findings(found)} ${gameList()}
    </div>
    ${game && filled ? html`<div class="game-panels">${replay.panel()}${gameCard(shown())}</div>` : nothing}
    <footer class="welcome">
      <div class="row">
        <span class="muted">${tAs("an example", "Try")}</span>
        ${Object.entries(EXAMPLES).map(([name, example]) => button(name, () => openText(example), "pill"))}
      </div>
      <p class="muted small">
        ${whereItIsRead()}
        <a href="#/fetch">${t("Online games can be fetched from Lichess or Chess.com.")}</a>
      </p>
      ${when(isSite, () => button(t("Offline use, storage and licences"), () => dispatchEvent(new Event("aboutwanted")), "link small"))}
    </footer>
  </div>`;
}

export function show() {
  if (!textOf(work.state) && matchMedia("(hover: hover)").matches && !find("dialog[open]")) focusBox();
  refresh();
}

export const onKey = (key) => Boolean(shown().game) && replay.onKey(key);
