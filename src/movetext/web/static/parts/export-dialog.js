// The choice of a format, with a preview.

import { catalogue, latestOnly } from "./api.js";
import { isSite } from "./back-end.js";
import { button, field, select } from "./controls.js";
import { html, redraw, when } from "./dom.js";
import {
  analysisLinks,
  copy,
  download,
  fetchExport,
  fileName,
  isPages,
  scopeChoices,
  shareOrDownload,
  upToDate,
} from "./export.js";
import { AS_THEY_ARE, shapeFields, shapeOf } from "./export-shape.js";
import { icon } from "./icons.js";
import { t, tAs, tCount } from "./language.js";
import { dialog, messageOf } from "./notices.js";
import { pushDialog } from "./push-dialog.js";
import { display, languageChoices, printLanguage, usualPaper } from "./settings.js";
import { canShare } from "./sharing.js";
import { FORMAT_NAMES, sentence } from "./words.js";

const NOT_TEXT = {
  parquet: t("Parquet is a table for data tools, not text."),
  pdf: t("Pages to print, with the games in two columns and their diagrams."),
  html: t("One page that works offline and replays its games."),
  worksheet: t("Numbered positions to solve, with the solutions at the back."),
};
const LONGEST_PREVIEW = 20_000;

// The download and the site leave out Parquet, whose library is large.
const FORMATS = [...catalogue.output_formats, "worksheet"]
  .filter((format) => !((catalogue.desktop || isSite) && format === "parquet"))
  .map((format) => [format, FORMAT_NAMES[format] ?? format]);
const PAPERS = [
  ["a4", "A4"],
  ["letter", tAs("paper size", "Letter")],
];

const hasLetters = (to) => ["san", "lan", "descriptive"].includes(to) || isPages(to);

const analysis = (links) =>
  links
    ? html`<div class="row">
        ${analysisLinks(links)}<span class="muted">${t("Sends the main line to that site.")}</span>
      </div>`
    : html`<p class="muted">${t("The game is too long for a link. Copy its PGN, and paste it on the site.")}</p>`;

async function made(subject, { to, lang, key, ...pages }) {
  const code = !hasLetters(to) || (to === "descriptive" && lang !== "es") ? "en" : lang;
  try {
    const { blob, leftOut, warnings } = await fetchExport({ ...subject, key }, to, code, pages);
    const omission = leftOut
      ? [
          tCount(
            leftOut,
            "This format leaves out {count} game with an error. PGN and JSON keep all.",
            "This format leaves out {count} games with an error. PGN and JSON keep all.",
          ),
        ]
      : [];
    return {
      blob,
      note: [...omission, ...warnings].map(sentence).join(" "),
      text: to in NOT_TEXT ? null : await blob.text(),
    };
  } catch (error) {
    return error.name === "AbortError" ? {} : { note: messageOf(error) };
  }
}

/** `first` may overrule the choices that it opens with. */
export async function exportDialog(given, first = {}) {
  const subject = await upToDate(given);
  const key = subject.count > 1 ? "" : subject.key;
  let choice = { to: "pgn", lang: display().lang, key, paper: usualPaper, perPage: "6", ...AS_THEY_ARE };
  let result = {};
  let ownLetters = false;
  const newSignal = latestOnly();

  async function choose(changes) {
    ownLetters ||= "lang" in changes;
    const usual = isPages(changes.to ?? choice.to) ? printLanguage() : display().lang;
    const asked = (choice = { ...choice, ...changes, ...(!ownLetters && { lang: usual }) });
    result = { note: t("Preparing…") };
    redraw();
    const found = await made(subject, { ...asked, shape: shapeOf(asked), signal: newSignal() });
    if (asked === choice) result = found;
    redraw();
  }

  async function copyText() {
    result.note = await copy(result.text, t("Text copied."));
    redraw();
  }

  const chosen = () => ({ ...subject, key: choice.key });
  const option = (label, name, choices) =>
    field(
      label,
      select(choices, choice[name], (value) => choose({ [name]: value })),
    );
  const content = (close) =>
    html`<div class="fields">
        ${option(t("Format"), "to", FORMATS)}
        ${hasLetters(choice.to)
          ? option(t("Piece letters"), "lang", languageChoices)
          : field(t("Piece letters"), select(languageChoices, "en", () => {}, { disabled: true }))}
        ${when(subject.count > 1, () => option(t("Games"), "key", scopeChoices(subject.count, subject.key)))}
        ${when(isPages(choice.to), () => option(t("Paper"), "paper", PAPERS))}
        ${when(choice.to === "worksheet", () =>
          option(t("Positions a page"), "perPage", [
            ["6", "6"],
            ["12", "12"],
          ]),
        )}
      </div>
      ${shapeFields(choice, choose)}
      ${
        choice.to in NOT_TEXT
          ? html`<p>${NOT_TEXT[choice.to]}</p>`
          : html`<pre class="preview" tabindex="0" role="region" aria-label=${t("Preview")}>
${result.text?.slice(0, LONGEST_PREVIEW)}</pre>`
      }
      <p class="muted" role="status">${result.note}</p>
      <div class="row end">
        ${button(t("Send to Lichess…"), () => (close(), pushDialog(chosen())), "", { disabled: Boolean(choice.form) })}
        ${button([icon("copy"), t("Copy")], copyText, "", { disabled: !result.text })}
        ${when(canShare, () => button([icon("share"), t("Share")], () => shareOrDownload(result.blob, fileName(chosen(), choice.to)), "", { disabled: !result.blob?.size }))}
        ${button([icon("download"), t("Download")], () => download(result.blob, fileName(chosen(), choice.to)), "primary", { disabled: !result.blob?.size })}
      </div>
      ${when(subject.links !== undefined, () => [html`<h3>${t("Analyse this game")}</h3>`, analysis(subject.links)])}`;
  dialog(t("Export"), content, "wide").addEventListener("close", newSignal);
  choose(first);
}
