// The list of work that other work has replaced. Only the user takes anything off it.

import { filesIn, read, records } from "./store.js";

/** Newest first: {id, view, title, time, files}. */
export let earlier = records.earlier ?? [];

// What this page has shelved stays at hand, in case the browser could not store it.
const states = new Map();

export const earlierState = async (id) => states.get(id) ?? read(`earlier:${id}`);

// These two give the records to write, so that the caller can store them together with its own.

export function shelved(view, title, state, time = Date.now()) {
  const entry = { id: state.id, view, title, time, files: filesIn(state) };
  earlier = [entry, ...earlier.filter(({ id }) => id !== state.id)].sort((one, other) => other.time - one.time);
  states.set(state.id, state);
  return { earlier, [`earlier:${state.id}`]: state };
}

export function unshelved(id) {
  if (!earlier.some((entry) => entry.id === id)) return {};
  earlier = earlier.filter((entry) => entry.id !== id);
  states.delete(id);
  return { earlier, [`earlier:${id}`]: null };
}
