// A player's games from Lichess or Chess.com.

import { follow } from "../parts/api.js";
import { button, field, fill, form, h, icon, literalInput, select } from "../parts/dom.js";
import { openText } from "../parts/intake.js";
import { messageOf, toast } from "../parts/notices.js";
import { counted, sentence } from "../parts/words.js";
import { forms } from "../parts/work.js";

export const title = "Fetch";

const saved = { site: "lichess", user: "", since: "", until: "", max: "50", ...forms.fetch };
const controls = {
  site: select(
    [
      ["lichess", "Lichess"],
      ["chesscom", "Chess.com"],
    ],
    saved.site,
    () => {},
  ),
  user: literalInput({ required: true, value: saved.user }),
  since: h("input", { type: "date", value: saved.since }),
  until: h("input", { type: "date", value: saved.until }),
  max: h("input", { type: "number", min: 1, max: 50000, value: saved.max, placeholder: "All" }),
};
const start = button([icon("fetch"), "Fetch games"], null, { type: "submit", class: "primary" });
const stop = button("Stop", () => controller.abort(), { hidden: true });
const bar = h("progress", { hidden: true, "aria-label": "Games fetched" });
const status = h("div", { class: "stack", role: "status" });
let controller;

function setRunning(running) {
  start.disabled = running;
  stop.hidden = bar.hidden = !running;
  bar.removeAttribute("value");
}

async function run() {
  const values = Object.fromEntries(Object.entries(controls).map(([name, control]) => [name, control.value]));
  const max = Number(values.max) || null;
  const games = [];
  const notes = [];
  const showNotes = (...lines) =>
    fill(
      status,
      lines,
      notes.map((note) => h("p", { class: "muted" }, note)),
    );
  const open = () => openText(`${games.join("\n\n")}\n`);

  function onProgress(news) {
    games.push(...news.games);
    if (news.note) notes.push(sentence(news.note));
    if (max) Object.assign(bar, { max, value: games.length });
    showNotes(h("p", {}, `${counted(games.length, "game")} so far…`));
  }

  forms.save({ fetch: values });
  controller = new AbortController();
  setRunning(true);
  showNotes();
  try {
    await follow("fetch", { ...values, max }, { signal: controller.signal, onProgress });
    showNotes(h("p", {}, games.length ? `Fetched ${counted(games.length, "game")}.` : "No game was found."));
    if (games.length) open();
    if (games.length && notes.length) toast(notes.join(" "), { kind: "warning" });
  } catch (error) {
    showNotes(
      controller.signal.aborted ? h("p", {}, "Stopped.") : h("p", { class: "error-text" }, messageOf(error)),
      games.length > 0 &&
        h("div", {}, button(`Open the ${counted(games.length, "game")} that arrived`, open)),
    );
  } finally {
    setRunning(false);
  }
}

export const element = h(
  "div",
  { class: "narrow" },
  h(
    "header",
    { class: "intro" },
    h("h1", {}, "Fetch online games"),
    h(
      "p",
      {},
      "A player’s public games, newest first. This is the only part of movetext that uses the internet.",
    ),
  ),
  form(
    run,
    { class: "card stack" },
    h("div", { class: "fields" }, field("Site", controls.site), field("User name", controls.user)),
    h(
      "div",
      { class: "fields" },
      field("From", controls.since),
      field("To", controls.until),
      field("At most", controls.max),
    ),
    h("div", { class: "row" }, start, stop),
    bar,
    status,
  ),
  h(
    "p",
    { class: "muted small" },
    "Lichess sends about 20 games a second. It sends more if movetext is started with a token in LICHESS_TOKEN.",
  ),
);

export function show() {}
