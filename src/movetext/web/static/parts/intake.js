// Takes whatever is dropped, pasted or chosen, and opens the view that suits it.

import { openSheets, usePairings } from "../views/review/input.js";
import { drop, replace, waiting } from "../work/arrivals.js";
import { isBundle } from "../work/bundle.js";
import { newFile, storing } from "../work/store.js";
import { forms, works } from "../work/works.js";
import { call, checkSize, follow } from "./api.js";
import { isSite } from "./back-end.js";
import { go, isShown } from "./dom.js";
import { withoutHeic } from "./heic.js";
import { t, tAs } from "./language.js";
import { free } from "./memory.js";
import { busy, clearToasts, messageOf, showError, toast } from "./notices.js";
import { isFen, open, openPositions, openText, positionsIn } from "./opening.js";
import { park, unplaced } from "./unread.js";
import { importWork } from "./work-file.js";

const PLACES = {
  text: t("the text is under Read"),
  sheets: t("the scoresheets are under Review"),
  book: t("the book is under Book"),
  diagrams: t("the diagrams are under Board"),
};

const NO_BOOK = /\.(pgn|fen|epd|csv|tsv|trf|xlsx)(\.\w+)?$/i;

/** The bytes are copied, as the file may move. Names tell pages apart, and phones call every photo alike. */
export async function held(file, taken = new Set()) {
  checkSize(file.name, file.size);
  const given = file.name.slice(-120) || tAs("file name", "picture");
  let name = given;
  for (let copy = 2; taken.has(name); copy++) name = given.replace(/(\.\w+)?$/, ` (${copy})$1`);
  taken.add(name);
  const bytes = await (isSite ? await withoutHeic(file) : file).arrayBuffer();
  const copy = newFile(name, bytes);
  free(bytes);
  return copy;
}

export async function allHeld(files) {
  const taken = new Set([works.review.state, ...waiting].flatMap(({ files }) => files).map((file) => file.name));
  const found = [];
  for (const given of files) {
    try {
      found.push(given instanceof File ? await held(given, taken) : given);
    } catch (error) {
      if (["NotFoundError", "NotReadableError"].includes(error.name))
        toast(t("{name} cannot be read.", { name: given.name }), { kind: "error" });
      else showError(error);
    }
  }
  return found;
}

async function recognise(files, kind, say, signal) {
  const found = { text: [], sheets: [], diagrams: [], pairings: [], book: [], blank: [], unread: [] };
  for (const [at, file] of files.entries()) {
    const onProgress = (news) =>
      say(files.length > 1 ? `${news.text} (${t("{number} of {total}", { number: at + 1, total: files.length })})` : news.text);
    try {
      const result = await follow("recognise", { file, kind }, { signal, onProgress });
      found[result.pairings?.length ? "pairings" : result.kind].push({ file, ...result });
      if (result.note) toast(result.note, { kind: "warning" });
    } catch (error) {
      if (error.blank && kind !== "diagrams") found.blank.push({ file, error });
      else if (error.again) found.unread.push({ file, error });
      else showError(error);
    }
  }
  return found;
}

function openTexts(found) {
  const files = found.map(({ file }) => file);
  const content = found.map(({ text }) => text).join("\n\n");
  if (!content.trim()) return toast(t("{name} is empty.", { name: files[0].name }), { kind: "error" });
  openText(content, {
    name: files[0].name,
    documents: files.filter(({ name }) => /\.(pdf|docx|html?)$/i.test(name)),
  });
}

export const pairingsIn = async (files) => (await call("pairings", { files })).pairings;

/** Blank sheets are to be printed for these boards. */
export function printFor(name, boards) {
  forms.save({ sheets: { ...forms.sheets, list: { name, boards } } });
  go("sheets");
}

/** Takes the list out of `found`. Two files with no moves may make one together, as Swiss-Manager's do. */
async function takeList(found, anyGames) {
  const parts = [...found.pairings, ...found.text.filter(({ pairings }) => pairings || anyGames)];
  const unlessRefused = (error) => (error.unanswered ? Promise.reject(error) : null);
  const joint =
    parts.length > found.pairings.length &&
    (await pairingsIn(parts.map(({ file }) => file)).catch(unlessRefused));
  if (joint) found.text = found.text.filter((one) => !parts.includes(one));
  const boards = joint || found.pairings.flatMap(({ pairings }) => pairings);
  return boards.length ? { name: parts[0].file.name, boards } : null;
}

const openBook = (files) => open("book", { kind: "book", files });

/** Pictures are the pages of one book, in the order of their names. Any other file is a book by itself. */
async function takeBook(given) {
  const taken = new Set();
  const sorted = given.toSorted((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  const files = await Promise.all(sorted.map((one) => (one instanceof File ? held(one, taken) : one)));
  const photos = files.filter(({ name }) => /\.(jpe?g|png|tiff?|webp|hei[cf]|bmp|gif)$/i.test(name));
  for (const file of files) if (!photos.includes(file)) openBook([file]);
  if (photos.length) openBook(photos);
}

const offerGrid = ({ file, error }) =>
  toast(messageOf(error), { kind: "error", action: [t("Mark its grid"), () => openSheets([file])] });

/** `kind` overrules what the files seem to be; `adding` puts scoresheets into the open review unasked. */
export async function take(given, { kind, adding } = {}) {
  clearToasts();
  if (given.length === 1 && given[0] instanceof File && (await storing(isBundle(given[0])))) return importWork(given[0]);
  if (kind === "book" || (!kind && isShown("book") && !given.some(({ name }) => NO_BOOK.test(name))))
    return storing(takeBook(given));
  await readArrival(replace(null, { files: await storing(allHeld(given)), options: { kind, adding } }));
}

export async function readArrival(arrival) {
  const { options } = arrival;
  const unplacedOnes = () => (options.isOnlyCopy ? unplaced(arrival) : null);
  try {
    await sort({ files: unplacedOnes() ?? arrival.files, options });
  } finally {
    park({ files: unplacedOnes() ?? [], options }, readArrival);
    drop(arrival);
  }
}

/** Go on with what the last visit left. What ends the page each time is not begun a third time unasked. */
export async function resumeReading(resumeShoot) {
  for (const left of waiting) {
    const arrival = replace(left, { ...left, resumed: (left.resumed ?? 0) + 1 });
    if (arrival.resumed > 2) park(arrival, readArrival);
    else if (arrival.options.isBeingTaken) resumeShoot(arrival);
    else await readArrival(arrival).catch((error) => error.name === "AbortError" || showError(error));
  }
}

async function sort({ files, options }) {
  const { kind, adding } = options;
  const found = await busy(tAs("under way", "Reading"), (say, signal) => recognise(files, kind, say, signal));
  if (found.unread.length)
    park({ files: found.unread.map(({ file }) => file), options }, readArrival, messageOf(found.unread[0].error));
  // Among scoresheets, a picture of nothing is one whose grid was not found. The round lets the user mark it.
  if (found.sheets.length || kind === "sheets" || isShown("review")) found.sheets.push(...found.blank);
  else found.blank.forEach(offerGrid);
  // On Sheets, even a file of games is most likely meant as the list of their players.
  const printing = isShown("sheets") && !found.sheets.length;
  const list = await takeList(found, printing);
  const pairings = !printing && list?.boards;
  const kinds = Object.keys(PLACES).filter((name) => found[name].length);
  if (list && printing) printFor(list.name, list.boards);
  if (found.text.length) openTexts(found.text);
  for (const { file } of found.book) openBook([file]);
  if (found.diagrams.length) openPositions(found.diagrams.flatMap(positionsIn));
  if (found.sheets.length)
    await openSheets(
      found.sheets.map(({ file }) => file),
      pairings,
      adding,
    );
  else if (pairings) await usePairings(pairings, adding);
  if (kinds.length > 1)
    toast(t("The files differ: {places}.", { places: kinds.map((name) => PLACES[name]).join("; ") }), { kind: "warning" });
}

/** Where a pairing list has a use, pasted text may be one. */
export function takeText(content) {
  const mayBeList = (isShown("review") || isShown("sheets")) && !isFen(content);
  return mayBeList ? take([newFile(t("Pasted text"), content)]) : openText(content);
}
