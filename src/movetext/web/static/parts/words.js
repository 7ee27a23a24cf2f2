// Small pieces of wording.

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Never 0% or 100%: a doubt is neither. */
export const percent = (share) =>
  share > 0.995 ? ">99%" : share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;

// The library's messages are written for the command line. Here the same things are fields and buttons.
const FLAGS = [
  [/try --from-lang \S+/, "choose that Language under “Read it another way”"],
  [/--from-lang( [a-z]{2,3}\b(?![ a-z]))?/, "the Language under “Read it another way”"],
  [/--from( [a-z]+$)?/, "the Notation under “Read it another way”"],
  [/--fen/, "the Starting position under “Read it another way”"],
  [/use --with .*/, "for an opponent’s sheet or several games, choose “Scoresheets, sorted into games”"],
  [/--pairings/, "a pairing list"],
  [/--pin\b( \S+=\S+)?/, "a decision"],
  [/(^|[;,] | \()[^;,(]*(?<![\w-])--[a-z][a-z-]{2,}[^;]*/, ""], // advice that no field can follow
];

/** A message of the library as a sentence. One that starts with a move or a file's name keeps its case. */
export function sentence(message) {
  const text = FLAGS.reduce((so, [flag, words]) => so.replace(flag, words), message);
  if (!text) return "";
  const capital = /^[a-z]+ /.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  return /[.!?]$/.test(capital) ? capital : `${capital}.`;
}

export const known = (value) => (/^[?.\s]*$/.test(value ?? "") ? "" : value);

export const players = (tags) =>
  known(tags.White) || known(tags.Black) ? `${known(tags.White) || "?"} – ${known(tags.Black) || "?"}` : "";

export const resultOf = ({ Result = "*" }) => Result.replaceAll("1/2", "½").replace("*", "");

export const dateOf = (tags) => known(tags.Date?.replace(/\.\?\?/g, ""));

const PLAIN = { ß: "ss", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ı: "i", ð: "d", þ: "th" };
const folded = (text) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[ßøłđæœıðþ]/g, (letter) => PLAIN[letter]);

/** A test of whether some texts hold every word of a query, whatever the case and the accents. */
export function matcher(query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  return (texts) => {
    const all = words.length ? folded(texts.join(" ")) : "";
    return words.every((word) => all.includes(word));
  };
}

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
  pdf: "Bulletin (PDF)",
  html: "Bulletin (HTML)",
  worksheet: "Worksheet (PDF)",
};
