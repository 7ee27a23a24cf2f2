// The notation in which moves are shown.

import { catalogue } from "./api.js";
import { preferences } from "../work/store.js";

const settings = preferences("settings", { style: "san", lang: "" });
const listeners = [];

export const languageOf = (code) => catalogue.languages.find((language) => language.code === code);

export const languageChoices = catalogue.languages
  .map(({ code, name, letters }) => [code, `${name} (${letters.join(" ")})`])
  .sort((one, other) => one[1].localeCompare(other[1]));

const codeOf = (tag) =>
  tag
    .toLowerCase()
    .split("-")[0]
    .replace(/^n[bn]$/, "no");

export const browserLanguage = navigator.languages.map(codeOf).find(languageOf) ?? "en";

export const usualPaper = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";

export const chosenDisplay = () => ({ ...settings });

export const display = () => ({
  style: settings.style,
  lang: languageOf(settings.lang)?.code ?? browserLanguage,
});

export const displayLetters = () =>
  settings.style === "figurine" ? [..."♔♕♖♗♘"] : languageOf(display().lang).letters;

export const onDisplayChange = (listener) => listeners.push(listener);

export function setDisplay(changes) {
  settings.save(changes);
  for (const listener of listeners) listener();
}
