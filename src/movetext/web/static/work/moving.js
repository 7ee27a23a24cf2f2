// Takes all saved work out of this browser, and brings other work in. What is here is never replaced.

import { waiting } from "./arrivals.js";
import { BundleError } from "./bundle.js";
import { earlier, earlierState } from "./earlier.js";
import { blobOf, filesIn, isFile, newFile, newId } from "./store.js";
import { forms, works } from "./works.js";

/** @typedef {import("./bundle.js").Entry} Entry */

/**
 * @typedef {Record<string, unknown>} State
 * @typedef {import("./work.js").Work & {view: string, blank: State, state: State, titleOf: (state: State) => string}} Work
 */

const views = /** @type {Record<string, Work>} */ (/** @type {unknown} */ (works));

/** @returns {Promise<Entry[]>} */
async function entries() {
  const open = Object.values(views)
    .filter((work) => work.titleOf(work.state))
    .map(({ view, state }) => ({ view, state, time: Date.now(), isOpen: true }));
  /** @param {{id: string, view: string, time: number}} entry */
  const shelved = async ({ id, view, time }) => ({
    view,
    state: await earlierState(id),
    time,
    isOpen: false,
  });
  // Photos that could not be read here may be read elsewhere.
  const unread = waiting
    .filter(({ options }) => options.isOnlyCopy)
    .map(({ files }) => ({
      view: "review",
      state: works.review.fresh({ kind: "sheets", files }),
      time: Date.now(),
      isOpen: false,
    }));
  return [...open, ...unread, ...(await Promise.all(earlier.map(shelved)))].filter(({ state }) => state);
}

/** Without the steps of undo. @returns {Promise<import("./bundle.js").Bundle>} */
export async function gathered() {
  const [all, files] = [await entries(), new Map()];
  for (const file of filesIn(all)) {
    const blob = await blobOf(file);
    if (blob) files.set(file.stored, blob);
  }
  return { works: all, forms: { ...forms }, files };
}

/** The same work has other ids in each browser that it has been through. @param {Entry} entry @param {(file: {stored: string}) => unknown} sizeOf */
const likenessOf = ({ view, state }, sizeOf) =>
  JSON.stringify([view, { ...state, id: "" }], (_, value) =>
    isFile(value) ? [value.name, sizeOf(value)] : value,
  );

/** @param {unknown} value */
const kindOf = (value) => (Array.isArray(value) ? "list" : typeof value);

/** A state that the views could not draw would fail at every start. @param {Entry} entry */
function checked({ view, state }) {
  const work = Object.hasOwn(views, view) ? views[view] : undefined;
  if (!work) throw new BundleError("newer");
  const whole = work.fresh(state);
  /** @param {[string, unknown]} field */
  const fits = ([name, blank]) =>
    blank === null ||
    (kindOf(whole[name]) === kindOf(blank) && (!Array.isArray(blank) || !whole[name].includes(null)));
  try {
    if (Object.entries(work.blank).every(fits) && work.titleOf(whole)) return work;
  } catch {
    // a field within is of the wrong kind
  }
  throw new BundleError("damaged");
}

/** Gives how many pieces of work were new here. @param {import("./bundle.js").Bundle} bundle */
export async function takeIn(bundle) {
  const places = bundle.works.map(checked);
  const own = await gathered();
  const known = new Set(
    own.works.map((entry) => likenessOf(entry, ({ stored }) => own.files.get(stored)?.size)),
  );
  const fresh = bundle.works.filter(
    (entry) => !known.has(likenessOf(entry, ({ stored }) => bundle.files.get(stored)?.size)),
  );
  // Copied, as the file that was chosen may move.
  const copies = new Map();
  for (const { name, stored } of filesIn(fresh)) {
    const blob = bundle.files.get(stored);
    if (!copies.has(stored))
      copies.set(stored, blob ? newFile(name, await blob.arrayBuffer()) : { name, stored: newId() });
  }
  for (const entry of fresh.toReversed()) {
    const work = places[bundle.works.indexOf(entry)];
    const state = JSON.parse(JSON.stringify({ ...entry.state, id: newId() }), (_, value) =>
      isFile(value) ? copies.get(value.stored) : value,
    );
    if (entry.isOpen && !work.titleOf(work.state)) work.open(state);
    else work.keep(state, entry.time);
  }
  const unused = Object.keys(forms).filter((name) => !Object.keys(forms[name]).length && bundle.forms[name]);
  forms.save(Object.fromEntries(unused.map((name) => [name, bundle.forms[name]])));
  return fresh.length;
}
