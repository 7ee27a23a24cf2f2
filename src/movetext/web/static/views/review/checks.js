// What is still wrong with a round, beside the doubts about its moves.

import { problemsOf } from "../../parts/tags.js";
import { known, players } from "../../parts/words.js";

export const doubtsIn = (games) => games.reduce((sum, { open }) => sum + open, 0);

export const isNamed = ({ tags }) => Boolean(known(tags.White) && known(tags.Black));

const pairingOf = ({ tags }) => [players(tags), known(tags.Round), known(tags.Date)].join().toLowerCase();

/** Each game with its `problems` as its tags now stand, and `warnings`, those of them that need a look. */
export function checked(games) {
  return games.map((game) => {
    const twin =
      isNamed(game) && games.find((other) => other !== game && pairingOf(other) === pairingOf(game));
    const problems = problemsOf({ ...game, tags: game.read }, game.edits);
    if (twin)
      problems.push({
        severity: "warning",
        message: `game ${games.indexOf(twin) + 1} is ${players(game.tags)} too`,
      });
    return { ...game, problems, warnings: problems.filter(({ severity }) => severity !== "note") };
  });
}
