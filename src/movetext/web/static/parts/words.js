// Small pieces of wording.

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Never 0% or 100%: a doubt is neither. */
export const percent = (share) =>
  share > 0.995 ? ">99%" : share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;

/** A message of the library as a sentence. One that starts with a move or a file's name keeps its case. */
export function sentence(text) {
  const capital = /^[a-z]+ /.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  return /[.!?]$/.test(capital) ? capital : `${capital}.`;
}

export const known = (value) => (/^[?.\s]*$/.test(value ?? "") ? "" : value);

export const players = (tags) =>
  known(tags.White) || known(tags.Black) ? `${known(tags.White) || "?"} – ${known(tags.Black) || "?"}` : "";

export const sideToMove = (fen) => (fen.split(" ")[1] === "b" ? "Black" : "White");

export const PIECE_NAMES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

export const pieceName = (letter) =>
  letter ? `${letter < "a" ? "white" : "black"} ${PIECE_NAMES[letter.toLowerCase()]}` : "empty";

export const FORMAT_NAMES = {
  pgn: "PGN",
  san: "Algebraic",
  lan: "Long algebraic",
  figurine: "Figurines",
  descriptive: "Descriptive",
  iccf: "ICCF numeric",
  uci: "UCI",
  json: "JSON",
  fen: "FEN of the last position",
  epd: "EPD of every position",
  parquet: "Parquet",
};
