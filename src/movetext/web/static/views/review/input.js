// What goes into a review, and the changes to it.

import { Session } from "../../desk/session.js";
import { go } from "../../parts/dom.js";
import { ask, busy, toast } from "../../parts/notices.js";
import { open } from "../../parts/opening.js";
import { counted } from "../../parts/words.js";
import { blobOf, newFile, newId } from "../../work/store.js";
import { works } from "../../work/works.js";

export const work = works.review;

export const session = new Session(
  work,
  ({ kind, files, format, lang, fen, pairings, groups, outlines }) => ({
    kind,
    files,
    format,
    lang,
    fen,
    ...(kind === "sheets" && { pairings, groups }),
    outlines: outlines.flatMap(({ input, ...outline }) =>
      files.filter(({ name }) => name === input).map((file) => ({ file, ...outline })),
    ),
  }),
);

/** `changes` is the state's new fields. If the games cannot be read with them, nothing changes. */
export const revise = (changes) =>
  busy("Reading", (say, signal) => session.revise(() => changes, say, signal));

export const closeReview = () => open("review", {}, "review");

/** `tags` holds what the user has given each game of the record, and `selected` is the index of the one to show. */
export async function openRepair(content, reading, tags, selected) {
  const { kind, files, games } = work.state;
  const same = kind === "repair" && (await (await blobOf(files[0])).text()) === content;
  const given = tags.map((own, at) => ({
    id: newId(),
    pages: [String(at + 1)],
    moves: "",
    pins: {},
    tags: own,
  }));
  if (!same || Object.keys(reading).some((name) => reading[name] !== work.state[name]))
    return open(
      "review",
      {
        kind: "repair",
        files: [newFile("record", content)],
        ...reading,
        games: given,
        current: given[selected]?.id ?? null,
      },
      "review",
    );
  const tagged = games.map((game, at) => ({ ...game, tags: { ...tags[at], ...game.tags } }));
  if (JSON.stringify(tagged) !== JSON.stringify(games)) work.change({ games: tagged });
  go("review");
}

async function areAlike(one, other) {
  const blobs = await Promise.all([one, other].map(blobOf));
  if (blobs[0].size !== blobs[1].size) return false;
  const [first, second] = await Promise.all(
    blobs.map(async (blob) => new Uint8Array(await blob.arrayBuffer())),
  );
  return first.every((byte, at) => byte === second[at]);
}

/** One picture given twice would pass for two players who agree. */
async function distinct(files) {
  const kept = [];
  for (const file of files) {
    const twin = kept[(await Promise.all(kept.map((other) => areAlike(file, other)))).indexOf(true)];
    if (twin)
      toast(`${file.name} is the same picture as ${twin.name}, and is left out.`, { kind: "warning" });
    else kept.push(file);
  }
  return kept;
}

function askToAdd() {
  const question = "A review is open. If you start a new one, it is kept under Earlier work.";
  return ask("Add these pages?", question, [
    ["new", "Start a new review"],
    ["add", "Add to it", "primary"],
  ]);
}

/** The boards of one list mean nothing in the next, but sheets that were put together stay so. */
const listed = (pairings) => ({
  pairings,
  groups: work.state.groups.map(({ sheets, board }) => ({ sheets, board: board === "" ? board : null })),
});

/** `pairings` is a list that came with the pages, if any did. */
export async function openSheets(files, pairings, adding) {
  const { kind, files: present } = work.state;
  const list = pairings ? listed(pairings) : {};
  if (!kind) work.change({ kind: "sheets", files: await distinct(files), ...list });
  else {
    const answer = kind === "repair" ? "new" : adding ? "add" : await askToAdd();
    if (answer === "new")
      return open("review", { kind: "sheets", files: await distinct(files), ...list }, "review");
    if (!answer) return;
    await revise({ files: await distinct([...present, ...files]), ...list });
  }
  go("review");
}

export async function usePairings(pairings) {
  await revise(listed(pairings));
  toast(`The pairing list has ${counted(pairings.length, "board")}.`);
  go("review");
}
