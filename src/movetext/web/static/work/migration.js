// Opens the records of release 0.1. Each is deleted in the same transaction that stores what it became.

import { pictureFile } from "./pictures.js";
import { newFile, newId, newer, records } from "./store.js";
import { chunksOf } from "./text.js";

const asFile = ({ name, blob }) => newFile(name, blob);

function read({ content = "" } = {}, { format = "", lang = "", fen = "", key: selected, edits = {} } = {}) {
  const keys = [...new Set([...Object.keys(edits), selected ?? []].flat())];
  const games = keys.map((key) => ({ id: key, key, span: null, tags: edits[key]?.tags ?? {} }));
  return [{ chunks: chunksOf(content), format, lang, fen, games, current: selected ?? null }];
}

/** Its undo history held the pins before each decision; those become the steps that lead to the present. */
function review(
  { files = [], ...input } = {},
  { key = null, ply = null, edits = {}, history = [], pairings = [] } = {},
) {
  const gameOf = ([id, { pins = {}, tags = {} }]) => ({ id, pages: [id], moves: "", pins, tags });
  const steps = [
    {
      ...input,
      files: files.map(asFile),
      pairings,
      games: Object.entries(edits).map(gameOf),
      current: key,
      ply,
    },
  ];
  for (const step of history.toReversed()) {
    const games = steps[0].games.map((game) => (game.id === step.key ? { ...game, pins: step.pins } : game));
    steps.unshift({ ...steps[0], games, current: step.key, ply: step.ply });
  }
  return steps;
}

function board({ files = [], found = [] } = {}, { index = 0, positions = [] } = {}) {
  const originals = files.map(asFile);
  const diagramOf = (one) =>
    one && {
      ...one,
      picture: pictureFile(one.picture),
      file: originals.find(({ name }) => name === one.input),
    };
  const kept = positions.map((position, at) => ({ ...position, id: newId(), diagram: diagramOf(found[at]) }));
  return kept.length ? [{ positions: kept, current: (kept[index] ?? kept[0]).id }] : [{}];
}

const VIEWS = [
  ["read", read, "text", "viewer"],
  ["review", review, "review-input", "review"],
  ["board", board, "diagrams", "editor"],
];

export function migrate(works) {
  for (const [view, stepsOf, ...names] of VIEWS) {
    if (newer || !names.some((name) => name in records)) continue;
    const id = newId();
    const steps = stepsOf(...names.map((name) => records[name])).map((step) =>
      works[view].fresh({ ...step, id }),
    );
    works[view].adopt(steps, Object.fromEntries(names.map((name) => [name, null])));
  }
}
