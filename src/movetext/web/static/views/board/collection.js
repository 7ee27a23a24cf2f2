// The positions that are open: going through them, adding, closing and downloading.

import { call } from "../../parts/api.js";
import { cameraButton } from "../../parts/camera.js";
import { button, chooseFiles, iconButton, select } from "../../parts/controls.js";
import { html, when } from "../../parts/dom.js";
import { download, downloadAs } from "../../parts/export.js";
import { icon } from "../../parts/icons.js";
import { take } from "../../parts/intake.js";
import { t, tAs, tCount } from "../../parts/language.js";
import { dialog, offerUndo, toast } from "../../parts/notices.js";
import { open, openPositions } from "../../parts/opening.js";
import { newFile } from "../../work/store.js";
import { START } from "../../work/works.js";
import { inspect, position, turnTo, work } from "./position.js";
import { openDoubts, pgnOf, titleOf } from "./state.js";

const closeAll = () => open("board", {});

function close() {
  const [{ positions }, closed] = [work.state, position()];
  if (positions.length === 1) return closeAll();
  const kept = positions.filter((one) => one !== closed);
  const next = kept[Math.min(positions.indexOf(closed), kept.length - 1)];
  work.setAside({ positions: [closed], current: closed.id }, { positions: kept, current: next.id });
  offerUndo(work, t("The position is kept under Earlier work."));
  inspect();
}

/** A game can start only from a position that the rules allow, so the others are named and left out. */
async function downloadGames(to) {
  const { positions } = work.state;
  const reports = await Promise.all(positions.map(({ fen }) => call("fen", { fen })));
  const faulty = positions.flatMap((_, at) => (reports[at].fen ? [] : at + 1));
  const pgn = positions
    .map(pgnOf)
    .filter((_, at) => reports[at].fen)
    .join("\n");
  if (faulty.length)
    toast(t("Not legal, and left out: position {numbers}. The FEN list holds every position.", { numbers: faulty.join(", ") }), {
      kind: "warning",
    });
  if (pgn)
    await downloadAs(to, {
      source: { kind: "text", files: [newFile("", pgn)] },
      tags: { Event: "positions" },
    });
}

function downloadDialog() {
  const { positions } = work.state;
  const unsure = positions.filter((one) => openDoubts(one).length).length;
  const list = () => download(new Blob(work.state.positions.map(({ fen }) => `${fen.trim()}\n`)), "positions.fen");
  dialog(
    tCount(positions.length, "Download {count} position", "Download {count} positions"),
    (done) =>
      html`${when(unsure, () => html`<p class="remark">${tCount(unsure, "{count} diagram with doubts that you have not checked.", "{count} diagrams with doubts that you have not checked.")}</p>`)}
        <div class="row">
          ${button(t("FEN, one a line"), () => (done(), list()))}
          ${button("PGN", () => (done(), downloadGames("pgn")))}
          ${button(t("Worksheet (PDF)"), () => (done(), downloadGames("worksheet")))}
        </div>`,
  );
}

export function collectionBar() {
  const { positions, current } = work.state;
  const at = positions.indexOf(position());
  const label = (one, index) =>
    [t("{number} of {total}", { number: index + 1, total: positions.length }), titleOf(one), openDoubts(one).length && t("in doubt")]
      .filter(Boolean)
      .join(" · ");
  const takePictures = (files) => take(files, { kind: "diagrams" });
  return html`<header class="row collection">
    ${when(
      positions.length > 1,
      () =>
        html`<div class="row joined">
          ${iconButton("previous", t("Previous position"), () => turnTo(positions.at(at - 1).id))}
          ${select(
            positions.map((one, index) => [one.id, label(one, index)]),
            current,
            turnTo,
            { label: t("Open positions") },
          )}
          ${iconButton("next", t("Next position"), () => turnTo(positions[(at + 1) % positions.length].id))}
        </div>`,
    )}
    <div class="row push">
      ${button([icon("file"), t("Choose a picture")], () => chooseFiles(takePictures), "quiet")}
      ${cameraButton({ kind: "diagrams" })}
      ${when(work.titleOf(work.state), () => [
        button([icon("plus"), tAs("position", "New")], () => openPositions([{ fen: START }]), "quiet"),
        button([icon("close"), t("Close")], close, "quiet"),
      ])}
      ${when(positions.length > 1, () => button(t("Close all"), closeAll, "quiet"))}
      ${button([icon("download"), t("Download…")], downloadDialog)}
    </div>
  </header>`;
}
