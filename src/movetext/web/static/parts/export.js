// Copying, downloading, and links to analysis boards.

import { callForFile, catalogue } from "./api.js";
import { button, field, fill, h, icon, select } from "./dom.js";
import { dialog, messageOf, toast } from "./notices.js";
import { display, languageChoices } from "./settings.js";
import { FORMAT_NAMES, counted, known } from "./words.js";

const SUFFIXES = { pgn: "pgn", json: "jsonl", fen: "fen", epd: "epd", parquet: "parquet" };
const LONGEST_PREVIEW = 20_000;

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A phone reaches the app over plain HTTP, where there is no clipboard API. */
function copyBySelection(content) {
  const focused = document.activeElement;
  const holder = h("textarea", { class: "unseen", readonly: true }, content);
  (document.querySelector("dialog[open]") ?? document.body).append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  focused.focus();
  return copied;
}

export async function copy(content, what) {
  const copied = await navigator.clipboard?.writeText(content).then(
    () => true,
    () => false,
  );
  const message =
    copied || copyBySelection(content) ? `${what} copied.` : "The browser does not allow copying here.";
  toast(message);
  return message;
}

export const analysisLinks = (links) =>
  Object.entries({ lichess: "Lichess", chesscom: "Chess.com" }).map(([site, name]) =>
    h(
      "a",
      { class: "button", href: links[site], target: "_blank", rel: "noopener noreferrer" },
      name,
      icon("away"),
    ),
  );

function fileName({ key, tags }, to) {
  const names = key ? [tags.White, tags.Black] : [tags.Event, known(tags.Event) && tags.Round];
  const stem = names
    .filter(known)
    .join(" - ")
    .replace(/[^\p{L}\p{N} _-]+/gu, "")
    .trim()
    .slice(0, 80);
  return `${stem || (key ? "game" : "games")}.${SUFFIXES[to] ?? "txt"}`;
}

const fetchExport = ({ source, edits, key }, to, lang) =>
  callForFile("export", { source, edits, key, to, lang });

/** A subject is {source, edits, key, tags, links, count}; with no key, it stands for all its games. */
export async function downloadPgn(subject) {
  download((await fetchExport(subject, "pgn")).blob, fileName(subject, "pgn"));
}

export async function copyPgn(subject) {
  await copy(await (await fetchExport(subject, "pgn")).blob.text(), "PGN");
}

export function exportDialog(subject) {
  const choice = { to: "pgn", lang: display().lang, key: subject.key };
  const preview = h("pre", { class: "preview", tabindex: 0, role: "region", "aria-label": "Preview" });
  const note = h("p", { class: "muted", role: "status" });
  const actions = h("div", { class: "row end" });
  const change = (name) => (value) => ((choice[name] = value), update());
  const letters = select(languageChoices, choice.lang, change("lang"));

  async function update() {
    const { to, lang, key } = choice;
    const chosen = { ...subject, key };
    letters.disabled = !["san", "lan", "descriptive"].includes(to);
    const code = letters.disabled || (to === "descriptive" && lang !== "es") ? "en" : lang;
    for (const element of [actions, preview, note]) fill(element);
    try {
      const { blob, headers } = await fetchExport(chosen, to, code);
      const content = to === "parquet" ? null : await blob.text();
      if (to !== choice.to || lang !== choice.lang || key !== choice.key) return;
      const leftOut = Number(headers.get("Movetext-Left-Out"));
      fill(preview, content?.slice(0, LONGEST_PREVIEW) ?? "Parquet is a table for data tools, not text.");
      fill(
        note,
        leftOut > 0 &&
          `This format leaves out ${counted(leftOut, "game")} with an error. PGN and JSON keep all.`,
      );
      fill(
        actions,
        content && button([icon("copy"), "Copy"], async () => fill(note, await copy(content, "Text"))),
        blob.size > 0 &&
          button([icon("download"), "Download"], () => download(blob, fileName(chosen, to)), {
            class: "primary",
          }),
      );
    } catch (error) {
      fill(note, messageOf(error));
    }
  }

  const formats = catalogue.output_formats.map((format) => [format, FORMAT_NAMES[format] ?? format]);
  const scopes = [
    [subject.key, "This game"],
    ["", `All ${counted(subject.count, "game")}`],
  ];
  dialog(
    "Export",
    h(
      "div",
      { class: "fields" },
      field("Format", select(formats, choice.to, change("to"))),
      field("Piece letters", letters),
      subject.count > 1 && field("Games", select(scopes, choice.key, change("key"))),
    ),
    preview,
    note,
    actions,
    h("h3", {}, "Analyse this game"),
    subject.links
      ? h(
          "div",
          { class: "row" },
          analysisLinks(subject.links),
          h("span", { class: "muted" }, "Sends the main line to that site."),
        )
      : h(
          "p",
          { class: "muted" },
          "The game is too long for a link. Copy its PGN, and paste it on the site.",
        ),
  ).classList.add("wide");
  update();
}
