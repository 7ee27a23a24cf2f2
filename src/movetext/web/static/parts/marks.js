// Places in a text, and the text with marks on them.

import { html } from "./dom.js";

/** Where a place of the library (line, column and length, in characters) lies in a string, as [start, end]. */
export function spanOf(content, { line, column, length = 1, written }, firstLine = 1) {
  if (!column || line < firstLine) return null;
  let start = 0;
  for (let at = firstLine; at < line; at++) if (!(start = content.indexOf("\n", start) + 1)) return null;
  const characters = [...content.slice(start, start + 2 * (column + length))];
  start += characters.slice(0, column - 1).join("").length;
  const found = characters.slice(column - 1, column - 1 + length).join("");
  // Pasted HTML is read as the text that it shows, so its places are not places in the box.
  const letters = (one) => one.replace(/[^a-z\d]/gi, "");
  return found && letters(found).startsWith(letters(written ?? "")) ? [start, start + found.length] : null;
}

/** `marks` is a list of {span, kind, onClick}. Overlaps are dropped. */
export function marked(content, marks) {
  const parts = [];
  let at = 0;
  for (const { span, kind, onClick } of marks.toSorted((one, other) => one.span[0] - other.span[0])) {
    if (span[0] < at) continue;
    parts.push(
      content.slice(at, span[0]),
      html`<mark class=${kind} data-start=${span[0]} @click=${onClick}>${content.slice(...span)}</mark>`,
    );
    at = span[1];
  }
  return [...parts, content.slice(at)];
}
