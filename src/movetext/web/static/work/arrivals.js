// Files that were given and are in no view's work yet. They are stored, so that a reload does not lose them.

import { records, write } from "./store.js";

/**
 * @typedef {object} Arrival
 * @property {{name: string, stored: string}[]} files
 * @property {{kind?: string, adding?: boolean, isOnlyCopy?: boolean, isBeingTaken?: boolean}} options
 * @property {number} [resumed] how many visits have begun with it
 */

/** @type {Arrival[]} */
export let waiting = records.arrivals ?? [];
let leaving = false;

// Some browsers fail a page's requests before they unload it.
for (const event of ["beforeunload", "pagehide"]) addEventListener(event, () => (leaving = true));
for (const event of ["pageshow", "pointerdown", "keydown"]) addEventListener(event, () => (leaving = false));

export const isLeaving = () => leaving;

/** @param {Arrival[]} arrivals */
function keep(arrivals) {
  waiting = arrivals;
  write({ arrivals: arrivals.length ? arrivals : null });
}

/** Stores an arrival, in the place of the old one if that is stored. @param {Arrival | null} old @param {Arrival} arrival */
export function replace(old, arrival) {
  keep([...waiting.filter((other) => other !== old), arrival]);
  return arrival;
}

/** @param {Arrival} arrival */
export function drop(arrival) {
  if (!leaving) keep(waiting.filter((other) => other !== arrival));
}
