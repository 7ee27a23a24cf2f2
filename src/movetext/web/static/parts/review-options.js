// What the review takes its input for, and the means to overrule it or add to it.

import { textFile } from "./api.js";
import { button, field, go, h, icon, select } from "./dom.js";
import { cameraButton, fileButton, mayDiscardReview, take } from "./intake.js";
import { dialog } from "./notices.js";
import { languageChoices } from "./settings.js";
import { review, reviewInput } from "./work.js";

const KINDS = [
  ["sheets", "Scoresheets, sorted into games"],
  ["one-sheet", "One player’s pages, in this order"],
];

function change(changes) {
  reviewInput.save(changes);
  go("review");
}

function askForCopy() {
  const input = h("textarea", { rows: 8, spellcheck: "false", "aria-label": "The opponent’s copy" });
  const use = () => {
    element.close();
    change({
      files: [reviewInput.files[0], ...(input.value.trim() ? [textFile(input.value, "opponent")] : [])],
    });
  };
  const element = dialog(
    "The opponent’s copy",
    h(
      "p",
      { class: "muted" },
      "Two players seldom slip at the same move, so a second record settles most doubts.",
    ),
    input,
    h("div", { class: "row end" }, button("Use it", use, { class: "primary" })),
  );
  reviewInput.files[1]?.blob.text().then((content) => (input.value = content));
  input.focus();
}

export function addButtons() {
  if (reviewInput.kind === "repair")
    return button([icon("plus"), "Opponent’s copy"], askForCopy, { class: "quiet" });
  const add = (files) => take(files, { kind: "sheets", adding: true });
  return [
    fileButton([icon("plus"), "Add pages"], add, { multiple: true }, { class: "quiet" }),
    cameraButton(add),
  ];
}

export function optionsDialog() {
  const { kind, files, lang } = reviewInput;
  const closing = (action) => (value) => (element.close(), action(value));
  const close = async () => {
    if (!(await mayDiscardReview())) return;
    review.reset();
    reviewInput.reset();
    go("review");
  };
  const fileRow = (file) =>
    h(
      "li",
      { class: "row" },
      h("span", {}, file.name),
      files.length > 1 &&
        button(
          "Remove",
          closing(() => change({ files: files.filter((other) => other !== file) })),
          { class: "link push", "aria-label": `Remove ${file.name}` },
        ),
    );
  const pictures = kind !== "repair";
  const element = dialog(
    "How this is read",
    pictures &&
      field(
        "The pictures are",
        select(
          KINDS,
          kind,
          closing((value) => change({ kind: value })),
        ),
      ),
    field(
      "Piece letters",
      select(
        [["", "Detect"], ...languageChoices],
        lang,
        closing((value) => change({ lang: value })),
      ),
    ),
    pictures && h("ul", { class: "stack tight file-list", "aria-label": "Files" }, files.map(fileRow)),
    h(
      "div",
      { class: "row" },
      pictures &&
        button(
          "They are diagrams",
          closing(() => take(files, { kind: "diagrams" })),
        ),
      button("Close this review", closing(close), { class: "push" }),
    ),
  );
}
