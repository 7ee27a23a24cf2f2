// A text area whose problems are marked in place, on a copy of the text that lies behind it.

import { fill, h, reveal } from "./dom.js";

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

/** The text as nodes, with each of `marks` ({span, ...attributes}) as a mark element. Overlaps are dropped. */
export function marked(content, marks) {
  const nodes = [];
  let at = 0;
  for (const { span, ...attributes } of marks.toSorted((one, other) => one.span[0] - other.span[0])) {
    if (span[0] < at) continue;
    nodes.push(content.slice(at, span[0]), h("mark", attributes, content.slice(...span)));
    at = span[1];
  }
  return [...nodes, content.slice(at)];
}

export class TextBox {
  constructor(attributes) {
    this.backdrop = h("div", { class: "backdrop", "aria-hidden": true });
    this.input = h("textarea", {
      spellcheck: "false",
      autocapitalize: "off",
      autocorrect: "off",
      ...attributes,
    });
    // Both grow with the text inside one scrolling pane, so they cannot drift apart.
    this.element = h("div", { class: "text-box" }, h("div", {}, this.backdrop, this.input));
    this.input.addEventListener("input", () => this.mark([]));
  }

  get value() {
    return this.input.value;
  }

  set value(content) {
    if (content === this.input.value) return;
    this.input.value = content;
    this.mark([]);
  }

  mark(marks) {
    fill(this.backdrop, marked(this.value, marks), "\n");
  }

  revealMark() {
    reveal(this.element, this.backdrop.querySelector(".current"));
  }

  scrollToLine(line) {
    const span = spanOf(`${this.value} `, { line, column: 1 });
    if (!span) return;
    this.mark([{ span }]);
    const top = this.backdrop.querySelector("mark").getBoundingClientRect().top;
    this.element.scrollTop += top - this.element.getBoundingClientRect().top - 12;
  }

  select(span) {
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(...span);
  }

  /** Through the editing command if possible, so that Ctrl-Z takes it back. */
  replace(span, replacement) {
    this.input.inputMode = "none"; // no keyboard should slide in on a phone
    this.select(span);
    if (!document.execCommand("insertText", false, replacement)) {
      this.input.setRangeText(replacement, ...span, "end");
      this.input.dispatchEvent(new Event("input"));
    }
    this.input.blur();
    this.input.inputMode = "text";
  }
}
