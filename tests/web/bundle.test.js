import assert from "node:assert/strict";
import { test } from "node:test";
import { BundleError, packed, unpacked } from "../../src/movetext/web/static/work/bundle.js";

const works = [{ view: "read", time: 5, isOpen: true, state: { id: "a", name: "Türkiye ♞\n" } }];
const files = new Map([
  ["x", new Blob(["one\n"])],
  ["y", new Blob([])],
  ["z", new Blob([Uint8Array.of(0, 255, 10)])],
]);
const file = packed({ works, forms: { fetch: { user: "ann" } }, files });

test("work and files come back as they were", async () => {
  const found = await unpacked(file);
  assert.deepEqual([found.works, found.forms], [works, { fetch: { user: "ann" } }]);
  assert.deepEqual([...found.files.keys()], [...files.keys()]);
  for (const [name, blob] of files)
    assert.deepEqual(await found.files.get(name)?.arrayBuffer(), await blob.arrayBuffer());
});

test("a file that is cut anywhere is refused", async () => {
  for (let size = 0; size < file.size; size++)
    await assert.rejects(unpacked(file.slice(0, size)), BundleError);
});

test("changed bytes give work or a refusal, and never another error", async () => {
  let [seed, refused] = [1, 0];
  /** @param {number} bound */
  const below = (bound) => {
    seed = (seed * 48271) % 2147483647;
    return seed % bound;
  };
  const signs = new TextEncoder().encode('{}[]",:-09 \nel');
  for (let round = 0; round < 3000; round++) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    for (let count = 1 + below(3); count--; ) bytes[below(bytes.length)] = signs[below(signs.length)];
    await unpacked(new Blob([bytes])).catch((error) => {
      assert.ok(error instanceof BundleError, error);
      refused++;
    });
  }
  assert.ok(refused > 1000 && refused < 3000);
});
