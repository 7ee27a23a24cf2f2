// Takes whatever is dropped, pasted or chosen, and opens the view that suits it.

import { call, checkSize, follow, textFile } from "./api.js";
import { button, go, h, icon } from "./dom.js";
import { ask, busy, clearToasts, messageOf, toast } from "./notices.js";
import { diagrams, editor, hasEdits, review, reviewInput, text, viewer } from "./work.js";

/** The PDFs that the text came from, which may yet be read as pictures. */
export const origin = { pdfs: [] };

/** One line that starts like a FEN, however faulty the rest. */
export const isFen = (content) =>
  /^(?=\S*[kqrbnp8])[a-z\d]{1,12}(\/[a-z\d]{0,12}){4,}( [^\n]*)?$/i.test(content.trim());

export function openText(content, pdfs = []) {
  if (isFen(content)) return openPosition(content.trim());
  const before = { content: text.content, viewer: { ...viewer } };
  text.save({ content: content.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n") });
  viewer.reset();
  origin.pdfs = pdfs;
  if (before.content.trim() && before.content !== text.content) {
    const undo = () => (text.save({ content: before.content }), viewer.save(before.viewer), go("read"));
    toast(content ? "The earlier text was replaced." : "The text was cleared.", { action: ["Undo", undo] });
  }
  go("read");
}

function replacePositions(input, positions) {
  const before = { diagrams: { ...diagrams }, editor: { ...editor } };
  diagrams.reset(input);
  editor.reset({ positions });
  if (before.diagrams.found.length) {
    const undo = () => (diagrams.save(before.diagrams), editor.save(before.editor), go("board"));
    toast("The earlier diagram was closed.", { action: ["Undo", undo] });
  }
  go("board");
}

export const openPosition = (fen, flipped = false) => replacePositions({}, [{ fen, flipped, checked: [] }]);

const openDiagrams = (files, found) =>
  replacePositions(
    { files, found },
    found.map(({ fen, flipped }) => ({ fen, flipped, checked: [] })),
  );

function startReview(input) {
  reviewInput.reset(input);
  review.reset();
  go("review");
}

export async function mayDiscardReview() {
  if (!hasEdits(review)) return true;
  const question = h(
    "p",
    {},
    "Your corrections in the open review will be lost, unless you have downloaded its PGN.",
  );
  return Boolean(
    await ask("Close the open review?", question, [
      ["yes", "Close it"],
      ["", "Keep it", "primary"],
    ]),
  );
}

export async function openRepair(content, reading) {
  const same = reviewInput.kind === "repair" && (await reviewInput.files[0].blob.text()) === content;
  if (same && Object.keys(reading).every((name) => reading[name] === reviewInput[name])) go("review");
  else if (await mayDiscardReview())
    startReview({ kind: "repair", files: [textFile(content, "record")], ...reading });
}

async function areAlike(one, other) {
  if (one.blob.size !== other.blob.size) return false;
  const [first, second] = await Promise.all(
    [one, other].map(async ({ blob }) => new Uint8Array(await blob.arrayBuffer())),
  );
  return first.every((byte, at) => byte === second[at]);
}

/** One picture given twice would pass for two players who agree. */
async function distinct(files) {
  const kept = [];
  for (const file of files) {
    const twins = await Promise.all(kept.map((other) => areAlike(file, other)));
    if (twins.includes(true))
      toast(`${file.name} is the same picture as ${kept[twins.indexOf(true)].name}, and is left out.`, {
        kind: "warning",
      });
    else kept.push(file);
  }
  return kept;
}

async function openSheets(given, adding) {
  const files = await distinct(given);
  if (reviewInput.kind && reviewInput.kind !== "repair") {
    const question = h("p", {}, "A review is open. Starting a new one discards its corrections.");
    const answers = [
      ["new", "Start a new review"],
      ["add", "Add to it", "primary"],
    ];
    const answer = adding ? "add" : await ask("Add these pages?", question, answers);
    if (answer === "add") reviewInput.save({ files: await distinct([...reviewInput.files, ...files]) });
    if (answer === "new") startReview({ kind: "sheets", files });
    else if (answer) go("review");
  } else if (await mayDiscardReview()) startReview({ kind: "sheets", files });
}

/** The bytes are copied, as the file may move. Names tell pages apart, and phones call every photo alike. */
export async function held(file, taken = new Set()) {
  checkSize(file.name, file.size);
  let name = file.name.slice(-120) || "picture";
  for (let copy = 2; taken.has(name); copy++)
    name = file.name.slice(-120).replace(/(\.\w+)?$/, ` (${copy})$1`);
  taken.add(name);
  return { name, blob: new Blob([await file.arrayBuffer()]) };
}

async function recognise(files, kind, say, signal) {
  const taken = new Set(reviewInput.files.map((file) => file.name));
  const found = { text: [], sheets: [], diagrams: [] };
  for (const [at, given] of files.entries()) {
    const onProgress = (news) =>
      say(files.length > 1 ? `${news.text} (${at + 1} of ${files.length})` : news.text);
    try {
      const file = given.blob ? given : await held(given, taken);
      const result = await follow("recognise", { file, kind }, { signal, onProgress });
      found[result.kind].push({ file, ...result });
      if (result.note) toast(result.note, { kind: "warning" });
    } catch (error) {
      const unreadable = ["NotFoundError", "NotReadableError"].includes(error.name);
      toast(unreadable ? `${given.name} cannot be read.` : messageOf(error), { kind: "error" });
    }
  }
  return found;
}

/** `kind` overrules what the files seem to be; `adding` puts scoresheets into the open review unasked. */
export async function take(given, { kind, adding } = {}) {
  const lists = given.filter(
    ({ name }) => /\.csv$/i.test(name) && (given.length > 1 || location.hash === "#/review"),
  );
  const files = given.filter((file) => !lists.includes(file));
  clearToasts();
  const found = await busy("Reading", (say, signal) => recognise(files, kind, say, signal));
  const filesOf = (results) => results.map((result) => result.file);
  const kinds = Object.keys(found).filter((name) => found[name].length);
  if (found.text.length) {
    const pdfs = filesOf(found.text).filter((file) => /\.pdf$/i.test(file.name));
    const content = found.text.map((result) => result.text).join("\n\n");
    if (content.trim()) openText(content, pdfs);
    else toast(`${found.text[0].file.name} is empty.`, { kind: "error" });
  }
  if (found.diagrams.length)
    openDiagrams(
      filesOf(found.diagrams),
      found.diagrams.flatMap((result) => result.diagrams),
    );
  if (found.sheets.length) await openSheets(filesOf(found.sheets), adding);
  for (const list of lists) {
    review.save({ pairings: (await call("pairings", { file: await held(list) })).pairings });
    go("review");
  }
  if (kinds.length > 1) {
    const places = {
      text: "the text is under Read",
      sheets: "the scoresheets are under Review",
      diagrams: "the diagrams are under Board",
    };
    toast(`The files differ: ${kinds.map((name) => places[name]).join("; ")}.`, { kind: "warning" });
  }
}

/** A button that asks for files. `input` holds attributes of the file input. */
export function fileButton(content, onFiles, input = { multiple: true }, attributes = {}) {
  const chooser = h("input", { type: "file", hidden: true, ...input });
  chooser.addEventListener("change", () => {
    const files = [...chooser.files];
    chooser.value = "";
    if (files.length) onFiles(files);
  });
  return [button(content, () => chooser.click(), attributes), chooser];
}

export const cameraButton = (onFiles) =>
  fileButton(
    [icon("camera"), "Take a photo"],
    onFiles,
    { accept: "image/*", capture: "environment" },
    { class: "touch-only" },
  );

async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  for (
    let batch;
    (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;
  ) {
    for (const child of batch) files.push(...(await filesIn(child)));
  }
  return files.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
}

async function onDrop(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const each = items.map((item) =>
    item.webkitGetAsEntry()?.isDirectory ? filesIn(item.webkitGetAsEntry()) : item.getAsFile(),
  );
  await take((await Promise.all(each)).flat());
}

export function listenForFiles() {
  const dragging = (event, active) => {
    if (!event.dataTransfer.types.includes("Files")) return false;
    event.preventDefault();
    document.body.classList.toggle("dropping", active);
    return true;
  };
  addEventListener("dragover", (event) => dragging(event, true));
  addEventListener("dragleave", (event) => dragging(event, Boolean(event.relatedTarget)));
  addEventListener("drop", (event) => dragging(event, false) && onDrop(event.dataTransfer));
  addEventListener("paste", (event) => {
    const { files } = event.clipboardData;
    const content = event.clipboardData.getData("text/plain");
    // Word processors offer a picture of the text beside it; file managers offer the name beside the file.
    if (files.length && (!content.trim() || content.includes(files[0].name))) take([...files]);
    else if (content.trim() && !event.target.closest?.("input, textarea, dialog")) openText(content);
    else return;
    event.preventDefault();
  });
}
