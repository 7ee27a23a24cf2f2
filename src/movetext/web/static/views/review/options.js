// What the review takes its input for, and the means to overrule it or add to it.

import { cameraButton } from "../../parts/camera.js";
import { button, chooseFiles, field, select } from "../../parts/controls.js";
import { find, html, redraw, when } from "../../parts/dom.js";
import { icon } from "../../parts/icons.js";
import { held, pairingsIn, take } from "../../parts/intake.js";
import { t } from "../../parts/language.js";
import { dialog, messageOf } from "../../parts/notices.js";
import { languageChoices } from "../../parts/settings.js";
import { blobOf, newFile } from "../../work/store.js";
import { removeFile } from "./arranging.js";
import { closeReview, revise, usePairings, work } from "./input.js";

const KINDS = [
  ["sheets", t("Scoresheets, sorted into games")],
  ["one-sheet", t("One player’s pages, in this order")],
];

/** Asks for a text, or with `orFile` for a file instead. It stays open, with the text, until `use(file)` has worked. */
function textDialog({ title, advice, label, text = "", placeholder = "", confirm, orFile }, use) {
  let fault = "";
  const submit = (file, close) => use(file).then(close, (error) => ((fault = messageOf(error)), redraw()));
  dialog(
    title,
    (close) =>
      html`<p class="muted">${advice}</p>
        <textarea
          rows="8"
          spellcheck="false"
          autofocus
          aria-label=${label}
          placeholder=${placeholder}
          .value=${text}
        ></textarea>
        ${when(fault, () => html`<p class="error-text" role="alert">${fault}</p>`)}
        <div class="row end">
          ${when(orFile, () => button([icon("file"), t("Choose a file")], () => chooseFiles(async ([file]) => submit(await held(file), close), {})))}
          ${button(confirm, () => submit(newFile(label, find("dialog textarea").value), close), "primary")}
        </div>`,
  );
}

async function askForCopy() {
  const [record, copy] = work.state.files;
  const advice = t("Two players seldom slip at the same move, so a second record settles most doubts.");
  const text = copy && (await (await blobOf(copy)).text());
  const title = t("The opponent’s copy");
  textDialog({ title, advice, label: title, text, confirm: t("Use it") }, async (file) =>
    revise({ files: (await (await blobOf(file)).text()).trim() ? [record, file] : [record] }),
  );
}

export function askForPairings() {
  const advice =
    t("Paste a game a line or a table from the web, or choose a file: TRF, Swiss-Manager, Excel, CSV or PGN.");
  const placeholder = `1. ${t("Player A - Player B")}\n2. ${t("Player C - Player D")}`;
  textDialog(
    { title: t("Pairings"), advice, label: t("Pairings"), placeholder, confirm: t("Use these"), orFile: true },
    async (file) => usePairings(await pairingsIn([file]), true),
  );
}

export const AS_PAGES = { kind: "sheets", adding: true };

export const addPages = (files) => take(files, AS_PAGES);

export const addButtons = () =>
  work.state.kind === "repair"
    ? button([icon("plus"), t("Opponent’s copy")], askForCopy, "quiet")
    : [button([icon("plus"), t("Add pages")], () => chooseFiles(addPages), "quiet"), cameraButton(AS_PAGES)];

function options(close) {
  const { kind, files, lang } = work.state;
  const closing = (action) => (value) => (close(), action(value));
  const fileRow = (file) =>
    html`<li class="row">
      <span>${file.name}</span>
      ${when(files.length > 1, () =>
        button(
          t("Remove"),
          closing(() => removeFile(file)),
          "link push",
          { label: t("Remove {name}", { name: file.name }) },
        ),
      )}
    </li>`;
  const pictures = kind !== "repair";
  return html`${when(pictures, () =>
      field(
        t("The pictures are"),
        select(
          KINDS,
          kind,
          closing((kind) => revise({ kind })),
        ),
      ),
    )}
    ${field(
      t("Piece letters"),
      select(
        [["", t("Detect")], ...languageChoices],
        lang,
        closing((lang) => revise({ lang })),
      ),
    )}
    ${when(
      pictures,
      () =>
        html`<ul class="stack tight file-list" aria-label=${t("Files")}>
          ${files.map(fileRow)}
        </ul>`,
    )}
    <div class="row">
      ${when(pictures, () =>
        button(
          t("They are diagrams"),
          closing(() => take(files, { kind: "diagrams" })),
        ),
      )}
      ${button(t("Close this review"), closing(closeReview), "push")}
    </div>`;
}

export const optionsDialog = () => dialog(t("How this is read"), options);
