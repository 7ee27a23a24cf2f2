// Copying, downloading, and links to analysis boards.

import { callForFile } from "./api.js";
import { iconButton } from "./controls.js";
import { html, nothing } from "./dom.js";
import { icon } from "./icons.js";
import { t, tAs, tCount } from "./language.js";
import { busy, toast } from "./notices.js";
import { display, printLanguage, usualPaper } from "./settings.js";
import { canShare, share } from "./sharing.js";
import { known, sentence } from "./words.js";

const SUFFIXES = {
  pgn: "pgn",
  json: "jsonl",
  fen: "fen",
  epd: "epd",
  parquet: "parquet",
  pdf: "pdf",
  html: "html",
  worksheet: "pdf",
};

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A phone reaches the app over plain HTTP, where there is no clipboard API. */
function copyBySelection(content) {
  const focused = document.activeElement;
  const holder = Object.assign(document.createElement("textarea"), {
    className: "unseen",
    readOnly: true,
    value: content,
  });
  (document.querySelector("dialog[open]") ?? document.body).append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  focused.focus();
  return copied;
}

export async function copy(content, success, isSecondTry) {
  const copied = await navigator.clipboard?.writeText(content).then(
    () => true,
    () => false,
  );
  const isDone = copied || copyBySelection(content);
  const message = isDone ? success : t("The browser does not allow copying here.");
  // Safari copies only at once after a tap, and the text may have taken a moment.
  if (isDone || isSecondTry) toast(message);
  else toast(t("The text is ready."), { action: [t("Copy"), () => copy(content, success, true)] });
  return message;
}

export const analysisLinks = (links) =>
  Object.entries({ lichess: "Lichess", chesscom: "Chess.com" }).map(
    ([site, name]) =>
      html`<a class="button" href=${links[site]} target="_blank" rel="noopener noreferrer"
        >${name}${icon("away")}</a
      >`,
  );

export function fileName({ key, tags }, to) {
  const names = key ? [tags.White, tags.Black] : [tags.Event, known(tags.Event) && tags.Round];
  const stem = names
    .filter(known)
    .join(" - ")
    .replace(/[^\p{L}\p{N} _-]+/gu, "")
    .trim()
    .slice(0, 80);
  return `${stem || (key ? tAs("file name", "game") : tAs("file name", "games"))}.${SUFFIXES[to] ?? "txt"}`;
}

/** With the decision that was still being worked out when the user asked for the export. */
export const upToDate = async ({ later, ...subject }) => ({ ...subject, ...(later && (await later())) });

export const isPages = (to) => ["pdf", "html", "worksheet"].includes(to);

export function fetchExport({ source, edits, key }, to, lang, { paper = usualPaper, perPage, shape, signal } = {}) {
  const worksheet = to === "worksheet";
  const style = isPages(to)
    ? { worksheet, paper, per_page: Number(perPage) || null, figurines: display().style === "figurine" }
    : null;
  return callForFile("export", { source, edits, key, to: worksheet ? "pdf" : to, lang, style, shape }, signal);
}

/** Download a file that the server has made, and pass on what it says of it. */
export function save({ blob, warnings }, name) {
  download(blob, name);
  if (warnings.length) toast(warnings.map(sentence).join(" "), { kind: "warning" });
}

/** A subject is {source, edits, key, tags, links, count, later}; with no key, it stands for all its games. */
export async function downloadAs(to, given) {
  const subject = await upToDate(given);
  const made =
    to === "pgn"
      ? fetchExport(subject, to)
      : busy(t("Setting the pages"), (_, signal) => fetchExport(subject, to, printLanguage(), { signal }));
  save(await made, fileName(subject, to));
}

export async function copyPgn(given) {
  const subject = await upToDate(given);
  const success =
    subject.key || subject.count < 2
      ? t("PGN copied.")
      : tCount(subject.count, "PGN of {count} game copied.", "PGN of {count} games copied.");
  await copy(await (await fetchExport(subject, "pgn")).blob.text(), success);
}

export const shareOrDownload = (blob, name) => share(blob, name, () => download(blob, name));

async function sharePgn(given) {
  const subject = await upToDate(given);
  await shareOrDownload((await fetchExport(subject, "pgn")).blob, fileName(subject, "pgn"));
}

export const shareButton = (subjectOf) =>
  canShare ? iconButton("share", t("Share PGN"), async () => sharePgn(await subjectOf()), { kind: "square" }) : nothing;

export const scopeChoices = (count, key) => [
  ["", tCount(count, "All {count} game", "All {count} games")],
  [key, t("This game only")],
];
