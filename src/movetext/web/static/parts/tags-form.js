// The tags of a game, to edit.

import { button, field, form, h, literalInput, refill, select } from "./dom.js";
import { known } from "./words.js";

const RESULTS = [
  ["*", "Unknown"],
  ["1-0", "1–0"],
  ["0-1", "0–1"],
  ["1/2-1/2", "½–½"],
];
const ROSTER = ["White", "Black", "Result", "Date", "Event", "Site", "Round"];
const FIXED = ["FEN", "SetUp", "Variant", "MovetextPages"];
const HINTS = { White: "Family, Given", Black: "Family, Given", Date: "YYYY.MM.DD" };
const DATE = String.raw`(\d{4}|\?{4})[.\-](0[1-9]|1[0-2]|\?\?)[.\-](0[1-9]|[12]\d|3[01]|\?\?)`;

export class TagsForm {
  /** `onChange` gets {name: value}; an empty value takes the tag away. */
  constructor(onChange) {
    this.onChange = onChange;
    this.element = h("div", { class: "tags" });
  }

  #control(name, value = "") {
    const focus = { "data-focus": name };
    if (name === "Result") {
      const result = RESULTS.find(([one]) => value.startsWith(one)) ?? RESULTS[0];
      return select(RESULTS, result[0], (Result) => this.onChange({ Result }), focus);
    }
    const input = h("input", {
      value: known(value),
      placeholder: HINTS[name],
      autocomplete: "off",
      ...focus,
    });
    if (name === "Date")
      Object.assign(input, { pattern: DATE, title: "Such as 2025.03.01, with ?? for what is unknown" });
    input.addEventListener("input", () => {
      if (input.validity.valid)
        this.onChange({ [name]: name === "Date" ? input.value.replaceAll("-", ".") : input.value.trim() });
    });
    input.addEventListener("change", () => input.reportValidity());
    return input;
  }

  #adder(tags) {
    const pattern = `(?!(${FIXED.join("|")}|MovetextStatus)$)[A-Za-z][A-Za-z0-9_]{0,39}`;
    const title = "Letters and digits, such as WhiteElo. FEN, SetUp and Variant belong in the text.";
    const name = literalInput({
      required: true,
      pattern,
      title,
      placeholder: "Another tag, such as ECO",
      "aria-label": "New tag’s name",
    });
    const add = () => {
      this.show({ ...tags, ...this.#values(), [name.value]: this.#values()[name.value] ?? "" });
      this.element.querySelector(`[data-focus="${name.value}"]`).focus();
    };
    return form(add, { class: "row joined" }, name, button("Add", null, { type: "submit" }));
  }

  #values() {
    return Object.fromEntries(
      [...this.element.querySelectorAll("[data-focus]")].map((one) => [one.dataset.focus, one.value]),
    );
  }

  show(tags) {
    const names = [...new Set([...ROSTER, ...Object.keys(tags)])].filter((name) => !FIXED.includes(name));
    const fields = names.map((name) =>
      field(name, this.#control(name, Object.hasOwn(tags, name) ? tags[name] : "")),
    );
    refill(this.element, [h("div", { class: "fields" }, fields), this.#adder(tags)]);
  }
}
