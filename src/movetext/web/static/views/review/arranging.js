// The user's say in which sheets make which game. A group is {sheets, board}: `board` is a key of the pairing list,
// null for none, or "" for sheets that are left out.

import { withGame } from "../../work/games.js";
import { revise, session, work } from "./input.js";

export const TAGS_OF_A_PAIRING = ["Board", "White", "Black", "WhiteElo", "BlackElo"];

export const sheetsOf = (game) => game.sheets.flat().map(({ id }) => id);

function regrouped(...added) {
  const moved = added.flatMap(({ sheets }) => sheets);
  const rest = work.state.groups.map((group) => ({
    ...group,
    sheets: group.sheets.filter((id) => !moved.includes(id)),
  }));
  return [...rest, ...added].filter(({ sheets }) => sheets.length);
}

/** The games, less the names that were typed for this one, which would hide those of its board. */
function unnamed({ id, edits }) {
  const tags = Object.entries(edits).filter(([name]) => !TAGS_OF_A_PAIRING.includes(name));
  return withGame(work.state.games, id, { tags: Object.fromEntries(tags) });
}

/** Put a game on a board. One that was there is left with no board. */
export function seat(game, board) {
  const others = session.games.filter((other) => other.board === board && other.id !== game.id);
  const groups = regrouped(...others.map((other) => ({ sheets: sheetsOf(other), board: null })), {
    sheets: sheetsOf(game),
    board,
  });
  return revise({ groups, games: unnamed(game) });
}

/** `target` is a game to join, or the {board} of a new one. */
export function moveSheet(id, target) {
  const alone = session.games.find((game) => sheetsOf(game).join() === id);
  if (alone && target.board && !target.sheets) return seat(alone, target.board);
  return revise({
    groups: regrouped({ sheets: [...(target.sheets ? sheetsOf(target) : []), id], board: target.board }),
  });
}

const outlinesBut = (input, page) =>
  work.state.outlines.filter((one) => one.input !== input || (page && one.page !== page));

/** Null for `corners` leaves it to the recogniser again. */
export const setCorners = ({ input, page }, corners) =>
  revise({ outlines: [...outlinesBut(input, page), ...(corners ? [{ input, page, corners }] : [])] });

export const removeFile = (file) =>
  revise({ files: work.state.files.filter((other) => other !== file), outlines: outlinesBut(file.name) });
