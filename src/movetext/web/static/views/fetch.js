// A player's games from Lichess or Chess.com.

import { follow } from "../parts/api.js";
import { button, field, input, select, submitting } from "../parts/controls.js";
import { html, nothing, redraw, when } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { messageOf, toast } from "../parts/notices.js";
import { openText } from "../parts/opening.js";
import { counted, sentence } from "../parts/words.js";
import { forms } from "../work/works.js";

export const title = "Fetch";

const SITES = [
  ["lichess", "Lichess"],
  ["chesscom", "Chess.com"],
];

/** The latest fetch: its {games, notes}, its `controller` while it runs, and then its `outcome` or `fault`. */
let job = null;

const values = () => ({ site: "lichess", user: "", since: "", until: "", max: "50", ...forms.fetch });
const set = (name) => (value) => (forms.save({ fetch: { ...values(), [name]: value } }), redraw());
const open = () => openText(`${job.games.join("\n\n")}\n`, { name: job.user });

async function run() {
  const controller = new AbortController();
  const max = Number(values().max) || null;
  job = { games: [], notes: [], controller, max, user: values().user };
  const { games, notes } = job;
  function onProgress(news) {
    games.push(...news.games);
    if (news.note) notes.push(sentence(news.note));
    redraw();
  }
  redraw();
  try {
    await follow("fetch", { ...values(), max }, { signal: controller.signal, onProgress });
    job.outcome = games.length ? `Fetched ${counted(games.length, "game")}.` : "No game was found.";
    if (games.length) open();
    if (games.length && notes.length) toast(notes.join(" "), { kind: "warning" });
  } catch (error) {
    job.fault = controller.signal.aborted ? "Stopped." : messageOf(error);
  } finally {
    job.controller = null;
    redraw();
  }
}

const status = ({ games, notes, outcome, fault }) =>
  html`<p class=${fault ? "error-text" : ""}>
      ${fault ?? outcome ?? `${counted(games.length, "game")} so far…`}
    </p>
    ${when(fault && games.length, () => html`<div>${button(`Open the ${counted(games.length, "game")} that arrived`, open)}</div>`)}
    ${notes.map((note) => html`<p class="muted">${note}</p>`)}`;

export function view() {
  const { site, user, since, until, max } = values();
  const running = Boolean(job?.controller);
  return html`<div class="narrow">
    <header class="intro">
      <h1>Fetch online games</h1>
      <p>A player’s public games, newest first. Only this and Send to Lichess use the internet.</p>
    </header>
    <form class="card stack" @submit=${submitting(run)}>
      <div class="fields">
        ${field("Site", select(SITES, site, set("site")))}
        ${field("User name", input(user, set("user"), { literal: true, required: true }))}
      </div>
      <div class="fields">
        ${field("From", input(since, set("since"), { type: "date" }))}
        ${field("To", input(until, set("until"), { type: "date" }))}
        ${field("At most", input(max, set("max"), { type: "number", min: 1, max: 50000, placeholder: "All" }))}
      </div>
      <div class="row">
        <button class="primary" ?disabled=${running}>${icon("fetch")}Fetch games</button>
        ${when(running, () => button("Stop", () => job.controller.abort()))}
      </div>
      ${when(running, () => html`<progress aria-label="Games fetched" max=${job.max ?? nothing} value=${(job.max && job.games.length) || nothing}></progress>`)}
      <div class="stack" role="status">${job && status(job)}</div>
    </form>
    <p class="muted small">
      Lichess sends about 20 games a second. It sends more if movetext is started with a token in
      LICHESS_TOKEN.
    </p>
  </div>`;
}
