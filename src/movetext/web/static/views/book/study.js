// The book that is open, and its games, lines and diagrams.

import { Session } from "../../desk/session.js";
import { counted, known, players } from "../../parts/words.js";
import { works } from "../../work/works.js";

export const work = works.book;

export const session = new Session(work, ({ kind, files, lang }) => ({ kind, files, lang }));

export const isLone = (item) => !item.moves && item.diagrams.length > 0;

/** A diagram with no moves has no doubt at a ply; it is settled by confirming its position. */
export const isUnsure = (item) => isLone(item) && item.status !== "ok" && !item.edits?.FEN;

export const doubtsOf = (item) => item.open + isUnsure(item);

export const fenOf = (item) => item.edits?.FEN ?? item.fen;

/** A chapter that is named after its players follows their names, unless the user has named it. */
export function setTag({ read, edits }, name, value) {
  const chapterWith = ({ White = read.White, Black = read.Black }) =>
    read.ChapterName?.replace(`${read.White} - ${read.Black}`, () => `${White.trim()} - ${Black.trim()}`);
  const [before, after] = [chapterWith(edits), chapterWith({ ...edits, [name]: value })];
  const follows = before !== after && (edits.ChapterName ?? before) === before;
  session.setTags({ ...(follows && { ChapterName: after }), [name]: value }, name);
}

export const titleOf = ({ tags, diagrams, moves }) => {
  const [chapter, names] = [known(tags.ChapterName), players(tags)];
  const isNamed = [tags.White, tags.Black].every((name) => chapter.includes(known(name)));
  const title = isNamed ? chapter : [chapter, names].filter(Boolean).join(": ");
  return title || diagrams[0]?.label || (moves ? "Moves" : "Diagram");
};

export function kindOf(item) {
  if (isLone(item)) return "Diagram";
  return `${item.tags.FEN ? "From a diagram" : "Game"}, ${counted(Math.ceil(item.moves.split(" ").length / 2), "move")}`;
}

/** What the reader turns: {name, items, print}. A book with no pictures of its pages is turned by page mark or chapter. */
export function leavesOf(items, pages) {
  if (pages.length)
    return pages.map((print, at) => ({
      name: `Page ${at + 1}`,
      number: at + 1,
      print,
      items: items.filter((item) => item.on_pages.includes(at + 1)),
    }));
  const leaves = [];
  for (const item of items) {
    const name = item.place.page ? `Page ${item.place.page}` : known(item.tags.Chapter) || "The book";
    if (leaves.at(-1)?.name !== name) leaves.push({ name, items: [] });
    leaves.at(-1).items.push(item);
  }
  return leaves;
}
