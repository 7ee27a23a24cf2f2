// The games of a file, to search and pick from.

import { button, fill, h, refill, reveal } from "./dom.js";
import { counted, known, players } from "./words.js";

const PAGE = 100;
const STATUS_WORDS = { error: "error", doubtful: "doubtful" };

export class GameList {
  games = [];
  limit = PAGE;

  constructor(onPick) {
    this.onPick = onPick;
    this.heading = h("h2");
    const oninput = () => ((this.limit = PAGE), this.#render());
    this.search = h("input", {
      type: "search",
      placeholder: "Search",
      "aria-label": "Search the games",
      oninput,
    });
    this.rows = h("ol", { class: "game-rows", onkeydown: (event) => this.#onKey(event) });
    this.element = h(
      "section",
      { class: "card game-list" },
      h("header", {}, this.heading, this.search),
      this.rows,
    );
  }

  #onKey(event) {
    const row = event.target.closest("li");
    const next = { ArrowUp: row?.previousSibling, ArrowDown: row?.nextSibling }[event.key];
    if (!next) return;
    event.preventDefault();
    next.firstChild.focus();
    next.firstChild.click();
  }

  #row({ key, tags, status }, number, stop) {
    const place = [tags.Event, tags.Date?.replace(/\.\?\?/g, "")].filter(known).join(" · ");
    const content = [
      h("span", { class: "muted" }, number),
      h("span", { class: "who" }, players(tags) || "Unnamed game", h("small", {}, place)),
      STATUS_WORDS[status] && h("span", { class: ["chip", status] }, STATUS_WORDS[status]),
      h("span", { class: "muted" }, tags.Result?.replaceAll("1/2", "½").replace("*", "")),
    ];
    const attributes = { "aria-current": key === this.key, "data-focus": key, tabindex: stop ? 0 : -1 };
    return h(
      "li",
      {},
      button(content, () => this.onPick(key), attributes),
    );
  }

  #render() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = ([, { tags, status }]) => {
      const all = words.length ? [...Object.values(tags), status].join(" ").toLowerCase() : "";
      return words.every((word) => all.includes(word));
    };
    const found = [...this.games.entries()].filter(matches);
    const shown = found.slice(0, this.limit);
    const stop = shown.find(([, game]) => game.key === this.key) ?? shown[0];
    const more = () => ((this.limit += 5 * PAGE), this.#render());
    refill(this.rows, [
      shown.map((entry) => this.#row(entry[1], entry[0] + 1, entry === stop)),
      found.length > this.limit && h("li", {}, button(`Show more of ${counted(found.length, "game")}`, more)),
    ]);
  }

  show(games, key) {
    const moved = key !== this.key;
    Object.assign(this, { games, key });
    this.element.hidden = games.length < 2;
    const errors = games.filter((game) => game.status === "error").length;
    fill(
      this.heading,
      counted(games.length, "game"),
      errors > 0 && h("span", { class: "chip error" }, `${errors} with errors`),
    );
    this.#render();
    if (moved) reveal(this.rows, this.rows.querySelector('[aria-current="true"]'));
  }
}
