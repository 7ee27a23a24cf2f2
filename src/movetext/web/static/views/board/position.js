// The position in the editor, its changes, and the server's report on it.

import { ApiError, RETRY_PAUSE, call, latestOnly } from "../../parts/api.js";
import { redraw } from "../../parts/dom.js";
import { piecesOf, placementOf } from "../../parts/placement.js";
import { works } from "../../work/works.js";

export const work = works.board;
export const EMPTY = "8/8/8/8/8/8/8/8 w - - 0 1";
export const RIGHTS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };
export const [PLACEMENT, TURN, CASTLING, EN_PASSANT, CLOCK, NUMBER] = [0, 1, 2, 3, 4, 5];

const newSignal = latestOnly();
let retry;

/** The latest {report}, or the {fault} that took its place. */
export let inspection = {};

export const position = () => work.state.positions.find(({ id }) => id === work.state.current);

const withChanges = (changes) => ({
  positions: work.state.positions.map((one) => (one === position() ? { ...one, ...changes } : one)),
});

/** The six fields, with the usual values for those that are missing. */
export function fieldsOf(fen = position().fen) {
  const given = fen.trim().split(/\s+/);
  const counted = /^\d/.test(given[CLOCK] ?? ""); // an EPD line has operations here instead
  return EMPTY.split(" ").map((usual, at) => ((at < CLOCK || counted) && given[at]) || usual);
}

export const withField = (at, value) => fieldsOf().with(at, value).join(" ");

/** The FEN without the castling and en passant rights that its board now rules out. */
function tidied(report) {
  const fields = fieldsOf();
  const stands = (right) => report.chess960 || !(right in RIGHTS) || report.castling.includes(right);
  fields[CASTLING] = [...fields[CASTLING]].filter(stands).join("") || "-";
  if (!report.en_passant.includes(fields[EN_PASSANT])) fields[EN_PASSANT] = "-";
  return fields.join(" ");
}

export async function inspect(tidy = false) {
  const { id, fen } = position();
  clearTimeout(retry);
  try {
    const report = await call("fen", { fen }, newSignal());
    if (position().id !== id || position().fen !== fen) return;
    if (tidy && tidied(report) !== fen) return (work.amend(withChanges({ fen: tidied(report) })), inspect());
    inspection = { report };
  } catch (fault) {
    if (!(fault instanceof ApiError)) throw fault;
    inspection = { fault };
    if (fault.unanswered) retry = setTimeout(inspect, RETRY_PAUSE, tidy);
  }
  redraw();
}

export function change(changes, { tidy, typing } = {}) {
  work.change(withChanges(changes), { typing: typing && `${position().id} ${typing}` });
  inspect(tidy);
}

export function place(pieces) {
  const fen = withField(PLACEMENT, placementOf({ ...piecesOf(position().fen), ...pieces }));
  change({ fen, checked: [...new Set([...position().checked, ...Object.keys(pieces)])] }, { tidy: true });
}

export const flip = () => work.amend(withChanges({ flipped: !position().flipped }));

export function turnTo(id) {
  work.amend({ current: id });
  inspect();
}
