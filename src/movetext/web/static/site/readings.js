// What the workers have read from scoresheets, by the files' ids. A phone reloads a page whenever it likes, and
// would else read a whole round again. All of it follows from the saved work, so it may go at any time.

const MOST = 120;
const NAME = `movetext readings ${new URL("../../", import.meta.url).pathname}`;

/** @type {Map<string, Blob>} */
const ofThisVisit = new Map();

/** It names this version, as another would read otherwise. @param {string} id */
const addressOf = (id) => new URL(`readings/${id}`, import.meta.url);

/** A browser may have no such storage, or no room. @template T @param {(cache: Cache) => Promise<T>} use */
const withCache = async (use) =>
  globalThis.caches
    ?.open(NAME)
    .then(use)
    .catch(() => undefined);

/** @param {string} id @param {Blob} blob */
export function keepReading(id, blob) {
  ofThisVisit.set(id, blob);
  withCache(async (cache) => {
    await cache.put(addressOf(id), new Response(blob));
    const all = await cache.keys();
    for (const [at, old] of all.entries())
      if (at < all.length - MOST || !old.url.startsWith(addressOf("").href)) await cache.delete(old);
  });
}

/** @param {Iterable<string>} ids */
export async function readingsOf(ids) {
  const found = new Map();
  for (const id of ids) {
    const blob =
      ofThisVisit.get(id) ?? (await withCache(async (cache) => (await cache.match(addressOf(id)))?.blob()));
    if (blob) found.set(id, blob);
  }
  return found;
}

// A reading holds a picture of the sheet's header, which must not outlast work that is deleted for good.
addEventListener("workdeleted", () => globalThis.caches?.delete(NAME));
