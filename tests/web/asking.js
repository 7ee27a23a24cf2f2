// Puts a file through the app's own calls, in a page or from another frame, and gives what a user would get of it.

/**
 * @param {(module: string) => Promise<Record<string, Function>>} load imports a module of the app
 * @param {string} name @param {Blob} blob
 */
export async function outcomeOf(load, name, blob) {
  const { callForFile, follow } = await load("parts/api.js");
  const { newFile } = await load("work/store.js");
  const file = newFile(name, blob);
  const found = await follow("recognise", { file });
  if (found.kind === "pairings" || found.pairings?.length) return found.pairings;
  if (found.kind === "diagrams")
    return found.diagrams.map((/** @type {{fen: string, doubts: unknown[]}} */ one) => [
      one.fen,
      one.doubts.length,
    ]);
  const source = { kind: found.kind, files: [found.kind === "text" ? newFile("", found.text) : file] };
  return (await callForFile("export", { source, to: "pgn" })).blob.text();
}
