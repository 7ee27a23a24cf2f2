// Read's text, and the identities of its games. A game is known by the characters that it was made of: each edit of the
// text moves its span along, so its tags stay with it whatever is typed, cut or pasted around it.

import { newId } from "./store.js";

const CHUNK = 4000;
const MOST = 0.8; // of a game's text: with this much kept it is the same game, and with this much lost it is gone

/** The text is kept in chunks, so that the steps of its history share nearly all of it. */
export const chunksOf = (text) =>
  Array.from({ length: Math.ceil(text.length / CHUNK) }, (_, at) => ({
    text: text.slice(at * CHUNK, (at + 1) * CHUNK),
  }));

let joined = { chunks: null };

export function textOf({ chunks }) {
  if (joined.chunks !== chunks) joined = { chunks, text: chunks.map((chunk) => chunk.text).join("") };
  return joined.text;
}

function splicedChunks(chunks, { start, end, inserted }) {
  let [first, offset] = [0, 0];
  while (first < chunks.length - 1 && offset + chunks[first].text.length < start)
    offset += chunks[first++].text.length;
  let [next, text] = [first, ""];
  while (next < chunks.length && (next === first || offset + text.length < end)) text += chunks[next++].text;
  const middle = text.slice(0, start - offset) + inserted + text.slice(end - offset);
  return [
    ...chunks.slice(0, first),
    ...(middle.length > 2 * CHUNK || !middle ? chunksOf(middle) : [{ text: middle }]),
    ...chunks.slice(next),
  ];
}

/** The least splice that makes one text of another, if no more than `head` and `tail` characters at the ends are old. */
export function spliceBetween(before, after, head = Infinity, tail = Infinity) {
  const shorter = Math.min(before.length, after.length);
  let [front, back] = [0, 0];
  while (back < Math.min(shorter, tail) && before.at(-1 - back) === after.at(-1 - back)) back++;
  while (front < Math.min(shorter - back, head) && before[front] === after[front]) front++;
  return { start: front, end: before.length - back, inserted: after.slice(front, after.length - back) };
}

/** What is left of a span after a splice, and the share of its characters that are. */
function moved([from, to], { start, end, inserted }) {
  const shift = inserted.length - (end - start);
  const lost = Math.max(0, Math.min(to, end) - Math.max(from, start));
  return {
    span: [from < start ? from : Math.max(from, end) + shift, to > end ? to + shift : Math.min(to, start)],
    kept: 1 - lost / (to - from),
  };
}

const overlap = (one, other) => Boolean(one && other) && one[0] < other[1] && other[0] < one[1];

/** Where the inserted text holds a game's text, as whole lines that no other game has taken. */
function pastedAt(text, { start, inserted }, games) {
  for (let at = inserted.indexOf(text); at >= 0; at = inserted.indexOf(text, at + 1)) {
    const span = [start + at, start + at + text.length];
    const whole =
      /^[ \t]*(\n|$)/.test(inserted.slice(at + text.length, at + text.length + 80)) &&
      /^\s?$/.test(inserted[at - 1] ?? "");
    if (whole && !games.some((game) => overlap(game.span, span))) return span;
  }
  return null;
}

/** A game that is cut out keeps its text, by which it is known if it is pasted in again, as it was or nearly so. */
function followed(games, before, splice) {
  const { start, end, inserted } = splice;
  const carried = games.map((game) => {
    if (!game.span) return game;
    const { span, kept } = moved(game.span, splice);
    const gone = !kept || (1 - kept >= MOST && (start < game.span[0] || end > game.span[1]));
    return gone ? { ...game, span: null, cut: before.slice(...game.span) } : { ...game, span };
  });
  const least = spliceBetween(before.slice(start, end), inserted);
  const nearly = (span) => {
    const found = moved(span, { ...least, start: least.start + start, end: least.end + start });
    return found.kept >= MOST && !carried.some((game) => overlap(game.span, found.span)) ? found.span : null;
  };
  const bringBack = (spanOf) =>
    carried.forEach((game, at) => {
      const span = game.cut && inserted.length > 1 && spanOf(game, games[at].span);
      if (span) carried[at] = { id: game.id, tags: game.tags, span };
    });
  bringBack((game) => pastedAt(game.cut, splice, carried));
  bringBack((_, former) => former && nearly(former));
  return carried;
}

/** The fields of a state that change when `inserted` takes the place of its text from `start` to `end`. */
export const spliced = (state, splice) => ({
  chunks: splicedChunks(state.chunks, splice),
  games: followed(state.games, textOf(state), splice),
});

/** The server's row for a game. One that markup breaks up has a `mark` for its span, and one from version 1 a `key`. */
export const rowOf = (game, rows) =>
  game &&
  rows.find((row) =>
    game.span ? overlap(game.span, row.span) : game.mark ? game.mark === row.mark : game.key === row.key,
  );

export const hasTags = (game) => Object.keys(game.tags).length > 0;

/** The tags that the user has given each row, by its key. Where two games have run together, the first one's win. */
export function tagsByKey(games, rows) {
  const found = new Map();
  for (const game of games.filter(hasTags)) {
    const key = rowOf(game, rows)?.key;
    if (key)
      found.set(
        key,
        [...(found.get(key) ?? []), game].sort((one, other) => one.span?.[0] - other.span?.[0]),
      );
  }
  return new Map([...found].map(([key, [first]]) => [key, first.tags]));
}

/** The last edit wins: a tag that was just retyped in the text no longer has its value from the form. */
export function withoutRetyped(games, before, rows) {
  if (before.length !== rows.length) return games;
  return games.map((game) => {
    const row = hasTags(game) && rowOf(game, rows);
    const old = row ? before[rows.indexOf(row)].tags : {};
    const changed = Object.keys(old).filter((name) => row.tags[name] !== old[name]);
    if (changed.length !== 1 || !(changed[0] in row.tags) || changed[0] === "Result") return game;
    return { ...game, tags: Object.fromEntries(Object.entries(game.tags).filter(([name]) => name !== changed[0])) };
  });
}

/** The fields of a state once its text has been read as `rows`, with `chosen` selected. */
export function settled({ games, current }, rows, chosen) {
  const anchored = (game, { span, mark }) =>
    // The start stays on its own characters: a game that is typed in front of it runs together with it for a while.
    ({ id: game.id, tags: game.tags, span: span ? [game.span?.[0] ?? span[0], span[1]] : null, mark });
  const kept = games
    .filter((game) => hasTags(game) || (game.id === current && rowOf(game, rows) === chosen))
    .map((game) => (rowOf(game, rows) ? anchored(game, rowOf(game, rows)) : game));
  const there = kept.filter((game) => rowOf(game, rows) === chosen);
  const [own] = there.sort((one, other) => hasTags(other) - hasTags(one) || one.span?.[0] - other.span?.[0]);
  const selected = own ?? anchored({ id: newId(), tags: {} }, chosen);
  return { games: own ? kept : [...kept, selected], current: selected.id };
}
