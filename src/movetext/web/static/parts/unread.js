// Files that could not be read for now. They stay stored until the user gives them up, as a photo from the camera
// is nowhere else.

import { drop, isLeaving, replace, waiting } from "../work/arrivals.js";
import { earlier } from "../work/earlier.js";
import { filesIn } from "../work/store.js";
import { works } from "../work/works.js";
import { t, tCount } from "./language.js";
import { ask, insist } from "./notices.js";

/** @typedef {import("../work/arrivals.js").Arrival} Arrival */

/** Those that nothing is reading. @type {Set<Arrival>} */
const parked = new Set();
let latest = {};

/** The files that are in no work, and in no other arrival. @param {Arrival} arrival */
export function unplaced(arrival) {
  const states = Object.values(works).map((work) => Reflect.get(work, "state"));
  const elsewhere = [states, earlier, waiting.filter((other) => other !== arrival)];
  const placed = new Set(filesIn(elsewhere).map((/** @type {{stored: string}} */ { stored }) => stored));
  return arrival.files.filter(({ stored }) => !placed.has(stored));
}

/** @param {(arrival: Arrival) => Promise<void>} read @param {string} [reason] */
function offer(read, reason) {
  const names = [...parked].flatMap(({ files }) => files.map(({ name }) => name));
  const title = tCount(names.length, "{count} file is not read yet", "{count} files are not read yet");
  async function decide() {
    const answer = await ask(title, names.join(", "), [
      ["drop", t("Delete")],
      ["read", t("Try again"), "primary"],
    ]);
    if (!answer) return offer(read, reason);
    const arrivals = [...parked];
    parked.clear();
    for (const arrival of arrivals) await (answer === "read" ? read : discard)(arrival);
  }
  const own = {};
  latest = own;
  insist(reason ?? `${title}: ${names[0]}`, t("Try again…"), decide, "error", () => latest === own);
}

/** @param {Arrival} arrival */
function discard(arrival) {
  drop(arrival);
  dispatchEvent(new Event("workdeleted"));
}

/** @param {Arrival} arrival @param {(arrival: Arrival) => Promise<void>} read @param {string} [reason] */
export function park(arrival, read, reason) {
  if (isLeaving() || !arrival.files.length) return;
  parked.add(replace(arrival, arrival));
  offer(read, reason);
}
