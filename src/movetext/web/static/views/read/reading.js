// What the server has made of Read's text, and the edits of that text's games.

import { ApiError, RETRY_PAUSE, call, follow, latestOnly } from "../../parts/api.js";
import { find, redraw, revealLater } from "../../parts/dom.js";
import { isFen } from "../../parts/opening.js";
import { Replay } from "../../parts/replay.js";
import { display } from "../../parts/settings.js";
import { tidyTags, withEdits } from "../../parts/tags.js";
import { withGame } from "../../work/games.js";
import { newFile } from "../../work/store.js";
import { rowOf, settled, tagsByKey, textOf, withoutRetyped } from "../../work/text.js";
import { works } from "../../work/works.js";

export const LONGEST_SHOWN = 60_000; // of a longer text, the box holds only the selected game
export const work = works.read;
export const replay = new Replay();

const NOTHING = { rows: [], notes: [], game: null };
const newSignal = latestOnly();
let latest = { ...NOTHING };
let made = {};
let timer;

/** Why the text as it stands could not be checked. */
export let fault = null;

/** {rows, notes, game, row}: the last answer, which may be behind the text, unless it was for other work. */
export const shown = () => (latest.id === work.state.id ? latest : NOTHING);

function source() {
  const { chunks, format, lang, fen } = work.state;
  const file = made.chunks === chunks ? made.source.files[0] : newFile("", textOf(work.state));
  const wanted = { kind: "text", files: [file], format, lang, fen };
  if (JSON.stringify(wanted) !== JSON.stringify(made.source)) made = { chunks, source: wanted };
  return made.source;
}

export const isChecked = () => latest.source === source();

export const selected = () => work.state.games.find(({ id }) => id === work.state.current);

/** Whether the game on the screen is the one that edits would go to. */
export const isEditable = () => latest.current === work.state.current && !selected()?.cut;

/** The stretch of text that the box holds. */
export function part() {
  const { length } = textOf(work.state);
  return work.state.part ?? [0, Math.min(length, LONGEST_SHOWN)];
}

/** From a game's first character to the next game's. */
export function stretchOf(row, rows) {
  const next = rows.slice(rows.indexOf(row) + 1).find(({ span }) => span);
  return row.span ? [row === rows[0] ? 0 : row.span[0], next?.span[0] ?? textOf(work.state).length] : null;
}

function chosenOf(rows, pick) {
  const before = shown();
  const inPlace = rows[before.rows.indexOf(pick ?? before.row)];
  if (pick && rows.length === before.rows.length) return inPlace;
  return rowOf(selected(), rows) ?? inPlace ?? rows.find(({ status }) => status === "error") ?? rows[0];
}

/** Nothing changes, on the screen or in storage, until every answer is in. */
async function read({ pick, typed }) {
  clearTimeout(timer);
  const [signal, asked, text] = [newSignal(), source(), textOf(work.state)];
  let { rows, notes } = isChecked() ? latest : NOTHING;
  if (!isChecked() && text.trim() && !isFen(text))
    ({ games: rows, notes } = await follow("games", { source: asked }, { signal }));
  const row = chosenOf(rows, pick);
  const game = row && (await call("game", { source: asked, key: row.key, display: display() }, signal));
  if (signal.aborted || asked !== source()) return;

  const before = shown();
  if (typed) work.amend({ games: withoutRetyped(work.state.games, before.rows, rows) });
  if (row) work.amend(settled(work.state, rows, row));
  const stays = typed && work.state.part;
  if (!stays) work.amend({ part: text.length > LONGEST_SHOWN && row ? stretchOf(row, rows) : null });
  latest = { id: work.state.id, current: work.state.current, source: asked, rows, notes, row, game };
  fault = null;
  const stay = !typed && !pick && before.game?.nodes.length === game?.nodes.length;
  if (game) replay.load(game, { stay, atEnd: !pick || game.status === "error" });
  await redraw();
  if (!typed || document.activeElement !== find(".text-box textarea")) revealLater(".text-box", ".current");
  if (row?.key !== before.row?.key) revealLater(".game-list ol", '[aria-current="true"]');
}

export async function refresh({ typed } = {}) {
  try {
    await read({ typed });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fault = error;
    if (error.unanswered) refreshSoon(RETRY_PAUSE);
    else latest = { ...NOTHING };
    redraw();
  }
}

export function refreshSoon(milliseconds) {
  newSignal();
  clearTimeout(timer);
  timer = setTimeout(() => refresh({ typed: true }), milliseconds);
}

/** With the server down the game is selected all the same, and its moves follow when it is back. */
export async function pick(row) {
  try {
    await read({ pick: row });
  } catch (error) {
    if (!error.unanswered || !isChecked()) throw error;
    const { rows } = latest;
    work.amend(settled(work.state, rows, row));
    work.amend({ part: work.state.part && stretchOf(row, rows) });
    latest = { ...latest, current: work.state.current, row, game: null };
    fault = error;
    refreshSoon(RETRY_PAUSE);
  }
}

export function setTags(changes, typing) {
  const { id, tags } = selected();
  work.change(
    { games: withGame(work.state.games, id, { tags: { ...tags, ...changes } }) },
    { typing: typing && `${id} ${typing}` },
  );
}

let listed = {};

/** The rows with the user's tags. */
export function editedRows() {
  const { rows } = shown();
  if (isChecked() && (listed.games !== work.state.games || listed.rows !== rows)) {
    const edits = tagsByKey(work.state.games, rows);
    const edited = rows.map((row) => ({
      row,
      tags: edits.has(row.key) ? withEdits(row.tags, edits.get(row.key)) : row.tags,
    }));
    listed = { games: work.state.games, rows, edited };
  }
  return listed.rows === rows ? listed.edited : rows.map((row) => ({ row, tags: row.tags }));
}

/** What there is to export. The text is read first if it has changed, as a row's key is good for one text only. */
export async function subject() {
  const overtaken = (error) => error.name === "AbortError" || Promise.reject(error);
  while (!isChecked() || (latest.row && !latest.game)) await read({ typed: true }).catch(overtaken);
  const { rows, row, game } = latest;
  if (!game) throw new ApiError({ error: "the text holds no game" });
  const edits = Object.fromEntries(
    [...tagsByKey(work.state.games, rows)].map(([key, tags]) => [key, { tags: tidyTags(tags) }]),
  );
  return {
    source: source(),
    edits,
    key: row.key,
    count: rows.length,
    tags: withEdits(game.tags, selected().tags),
    links: game.links,
  };
}
