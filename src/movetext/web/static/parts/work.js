// All that is saved. Bulky inputs have records of their own, so that a keystroke does not write them again.

import { record } from "./store.js";

export const [text, viewer, reviewInput, review, diagrams, editor, forms] = await Promise.all([
  record("text", { content: "" }),
  record("viewer", { format: "", lang: "", fen: "", key: null, edits: {} }),
  record("review-input", { kind: null, files: [], format: "", lang: "", fen: "" }),
  record("review", { key: null, ply: null, edits: {}, history: [], pairings: [] }),
  record("diagrams", { files: [], found: [] }),
  record("editor", { index: 0, positions: [] }),
  record("forms", { fetch: {}, sheets: {}, practice: {} }),
]);

/** The pins and tags that the user has given one game of `viewer` or `review`. */
export const editOf = (work, key) => (work.edits[key] ??= { pins: {}, tags: {} });

export const hasEdits = (work) =>
  Object.values(work.edits).some((edit) => Object.keys({ ...edit.pins, ...edit.tags }).length);
