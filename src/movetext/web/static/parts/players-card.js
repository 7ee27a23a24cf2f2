// Who played: the sheet's header beside a pairings list, and the game's other tags.

import { call, textFile } from "./api.js";
import { button, fill, form, h, icon, refill } from "./dom.js";
import { fileButton, held } from "./intake.js";
import { dialog, messageOf } from "./notices.js";
import { crop } from "./record-pane.js";
import { TagsForm } from "./tags-form.js";
import { known, players } from "./words.js";
import { review } from "./work.js";

const TAGS_OF_A_PAIRING = ["Board", "White", "Black", "WhiteElo", "BlackElo"];

export class PlayersCard {
  /** `onChange(tags, picked)`: `picked` says that they came from the list. */
  constructor(onChange) {
    this.onChange = onChange;
    this.form = new TagsForm((tags) => onChange(tags, false));
    this.headers = h("div", { class: "stack tight sheet-headers" });
    this.search = h("input", {
      type: "search",
      placeholder: "Find a name or a board",
      "aria-label": "Search the pairings",
      oninput: () => this.#showList(),
    });
    this.list = h("ul", { class: "game-rows", "aria-label": "Pairings" });
    this.change = button("", () => this.#askForPairings());
    const pickOnlyMatch = () => this.list.children.length === 1 && this.list.querySelector("button").click();
    this.pairings = h(
      "div",
      { class: "stack tight pairings" },
      form(pickOnlyMatch, {}, this.search),
      this.list,
      h("div", {}, this.change),
    );
    this.element = h(
      "section",
      { class: "card players", "aria-label": "Players and tags" },
      h("h2", {}, "Who played?"),
      h("div", { class: "players-columns" }, this.headers, this.pairings, this.form.element),
    );
  }

  #askForPairings() {
    const input = h("textarea", {
      rows: 8,
      "aria-label": "Pairings",
      placeholder: "1. Player A - Player B\n2. Player C - Player D",
    });
    const fault = h("p", { class: "error-text", role: "alert" });
    const load = async (file) => {
      try {
        review.save({ pairings: (await call("pairings", { file: await file })).pairings });
        element.close();
        this.#showList();
      } catch (error) {
        fill(fault, messageOf(error));
      }
    };
    const element = dialog(
      "Pairings",
      h(
        "p",
        { class: "muted" },
        "Paste a game a line, or give PGN, or CSV with the columns White and Black.",
      ),
      input,
      fault,
      h(
        "div",
        { class: "row end" },
        fileButton([icon("file"), "Choose a file"], ([file]) => load(held(file)), {}),
        button("Use these", () => load(textFile(input.value)), { class: "primary" }),
      ),
    );
    input.focus();
  }

  #pick(pairing) {
    const cleared = Object.fromEntries(TAGS_OF_A_PAIRING.map((name) => [name, ""]));
    this.search.value = "";
    this.onChange({ ...cleared, ...pairing }, true);
  }

  #showList() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const row = (pairing, at) => {
      const owners = this.games.filter(({ tags }) => players(tags) === players(pairing));
      const own = owners.some(({ key }) => key === review.key);
      const content = [
        h("span", { class: "muted" }, pairing.Board ?? at + 1),
        h("span", { class: "who" }, players(pairing)),
        own
          ? icon("check")
          : owners.length > 0 && h("span", { class: "chip" }, `game ${this.games.indexOf(owners[0]) + 1}`),
      ];
      const all = `${pairing.Board ?? at + 1} ${players(pairing)}`.toLowerCase();
      return (
        words.every((word) => all.includes(word)) &&
        h(
          "li",
          {},
          button(content, () => this.#pick(pairing), { "aria-current": own, "data-focus": at }),
        )
      );
    };
    this.search.hidden = this.list.hidden = !review.pairings.length;
    refill(this.list, review.pairings.map(row));
    fill(
      this.change,
      review.pairings.length ? "Use other pairings" : [icon("plus"), "Pick from a pairings list"],
    );
  }

  focus() {
    this.element.scrollIntoView({ block: "nearest" });
    (review.pairings.length ? this.search : this.element.querySelector('[data-focus="White"]')).focus({
      preventScroll: true,
    });
  }

  /** `games` are the rows of the whole round. */
  show(game, games) {
    const firstPages = game.pages.filter((page, at) => page.header && game.pages[at - 1]?.copy !== page.copy);
    this.games = games;
    this.headers.hidden = !firstPages.length;
    fill(
      this.headers,
      firstPages.map((page) => crop(page, page.header, `The top of ${page.name}`)),
    );
    this.form.show(game.tags);
    this.#showList();
  }
}

export const isNamed = ({ tags }) => Boolean(known(tags.White) && known(tags.Black));
