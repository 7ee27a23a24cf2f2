// Where a review stands: in the round, in the game, and once a game is done.

import { END } from "./decision-card.js";
import { button, h, icon, key } from "./dom.js";
import { isNamed } from "./players-card.js";
import { optionsDialog } from "./review-options.js";
import { languageOf } from "./settings.js";
import { counted, players } from "./words.js";
import { review } from "./work.js";

export const doubtsIn = (games) => games.reduce((sum, { open }) => sum + open, 0);

export function roundSummary(games, game) {
  const left = doubtsIn(games);
  const decided = games.flatMap((one) => Object.keys(review.edits[one.key]?.pins ?? {})).length;
  const sheets = games.length > 1 ? `Scoresheets of ${games.length} games` : "Scoresheet";
  const languages = [...new Set(game.languages)].map((code) => languageOf(code)?.name).join(" and ");
  const reading = [game.pages.length ? sheets : "Typed record", languages].filter(Boolean).join(" · ");
  return [
    h("h1", {}, left ? `${counted(left, "doubt")} to check` : "No doubt is left"),
    h("progress", { value: left ? decided / (decided + left) : 1, "aria-label": "Doubts checked" }),
    button(reading, optionsDialog, { class: "link small", title: "Change how this is read" }),
  ];
}

export function gameButtons(games, onPick) {
  return games.map(({ key, tags, open, status }, at) => {
    const name = h("span", {}, players(tags) || `Game ${at + 1}`);
    const count = open > 0 && h("b", { "aria-label": counted(open, "doubt") }, open);
    const attributes = { class: "pill", "aria-pressed": key === review.key, "data-focus": key };
    return button(
      [name, count || icon(status === "error" ? "close" : "check")],
      () => onPick(key),
      attributes,
    );
  });
}

export function moveButtons(stops, onPick) {
  return stops.map(({ ply, number, state, choices: [{ uci, label }] }) => {
    const numbered = uci !== END && (ply === 1 || !number.endsWith("..."));
    const content = [
      numbered && h("span", { class: "number" }, number),
      label ?? "end",
      state === "open" && h("span", { class: "unseen" }, " in doubt"),
    ];
    const attributes = { class: ["move", state, uci === END && "muted"], "aria-current": ply === review.ply };
    return [button(content, () => onPick(ply), { ...attributes, tabindex: -1 }), " "];
  });
}

/** What stands in the card when no move is selected. `actions` has nextDoubt(), download() and name(key). */
export function closingCard(games, game, actions) {
  const unnamed = games.filter((one) => !isNamed(one));
  const firstToName = unnamed.find((one) => one.key === review.key) ?? unnamed[0];
  const failed = game.status === "error";
  const several = games.length > 1;
  const goesOn = doubtsIn(games) > 0;
  const length = counted(Math.ceil((game.stops.length - 1) / 2), "move");
  const saving = [icon("download"), several ? `Download all ${games.length} games` : "Download the game"];
  const naming = `Name the players${several ? ` of ${counted(unnamed.length, "game")}` : ""}`;
  return h(
    "div",
    { class: "closing" },
    !failed && h("span", { class: "seal" }, icon("check")),
    h("h2", {}, failed ? "This game cannot be read" : goesOn ? "This game is done" : "All checked"),
    !failed && h("p", { class: "muted" }, `${length}, all legal. To change one, pick it in the list.`),
    button([goesOn ? "Next doubt" : saving, key("Enter")], goesOn ? actions.nextDoubt : actions.download, {
      class: "primary",
    }),
    firstToName && button(naming, () => actions.name(firstToName.key)),
  );
}
