// The first field of a FEN as {square: letter}, and back. Whether it makes sense is for the server to say.

const FILES = "abcdefgh";
export const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));

export function piecesOf(fen) {
  const rows = fen.trim().split(/\s+/)[0].split("/");
  const letters = rows
    .map((row) =>
      row
        .replace(/\d/g, (count) => " ".repeat(count))
        .padEnd(8)
        .slice(0, 8),
    )
    .join("");
  return Object.fromEntries(
    SQUARES.map((square, at) => [square, letters[at]]).filter(([, one]) => /^[kqrbnp]$/i.test(one)),
  );
}

export function placementOf(pieces) {
  const letters = SQUARES.map((square) => pieces[square] || " ").join("");
  return letters
    .match(/.{8}/g)
    .join("/")
    .replace(/ +/g, (gap) => gap.length);
}

/** A square's column and row on the screen, from 0. */
export function cellOf(square, flipped) {
  const at = flipped ? 63 - SQUARES.indexOf(square) : SQUARES.indexOf(square);
  return [at % 8, at >> 3];
}
