// Keeps one version of the site on the device. tools/site puts this beside index.html, after the line that sets BUILT.
// Every other file is named by its content or its version, so a page never gets one that was made for another.

/**
 * @type {{page: string, hashes: Record<string, string>, first: string[], parts: Record<string, string[]>}}
 * `page` is index.html, which some hosts rewrite. `first` are the files that text needs.
 */
// @ts-expect-error: see above
const site = BUILT;
// A service worker's types cannot be checked beside a page's.
const scope = /** @type {any} */ (self);
const root = new URL(scope.registration.scope);
const opened = () => caches.open(`movetext ${root.pathname}`);

/** That a part has been used, so that the next version brings it along. @param {string} part */
const markOf = (part) => new URL(`used/${part}`, root).href;

/** @param {string} file */
async function kept(file) {
  const [cache, address] = [await opened(), new URL(file, root)];
  const found = await cache.match(address);
  if (found) return found;
  // A captive portal answers everything with a page of its own, which must not be kept.
  const checked = new Request(address, { integrity: `sha256-${site.hashes[file]}` });
  try {
    await cache.add(checked);
    const part = Object.keys(site.parts).find((name) => site.parts[name]?.includes(file));
    if (part) await cache.put(markOf(part), new Response());
    return (await cache.match(address)) ?? Response.error();
  } catch {
    // A full disk costs the offline copy, not the answer; and a wrong file may be only in the browser's own cache.
    return fetch(checked, { cache: "reload" }).catch(async () => {
      const { ok, status } = await fetch(address, { method: "HEAD" });
      return new Response(null, { status: ok ? 502 : status });
    });
  }
}

async function install() {
  const cache = await opened();
  const files = [...site.first];
  for (const [part, pieces] of Object.entries(site.parts))
    if (await cache.match(markOf(part))) files.push(...pieces);
  await Promise.all(files.map(kept));
  for (const file of files)
    if (!(await cache.match(new URL(file, root)))) throw new Error(`${file} is missing`);
}

async function activate() {
  const cache = await opened();
  for (const { url } of await cache.keys())
    if (!url.startsWith(markOf("")) && !(url.slice(root.href.length) in site.hashes)) await cache.delete(url);
  await scope.clients.claim();
}

/** @param {{request: Request, respondWith: (response: Response | Promise<Response>) => void}} event */
function onFetch(event) {
  const { url, method, mode } = event.request;
  if (method !== "GET" || !url.startsWith(root.href)) return;
  const file = url.slice(root.href.length).replace(/[?#].*/, "");
  if (mode === "navigate" && ["", "index.html"].includes(file))
    event.respondWith(new Response(site.page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  else if (Object.hasOwn(site.hashes, file)) event.respondWith(kept(file));
}

/** @typedef {{waitUntil: (work: Promise<unknown>) => void}} Lasting */

scope.addEventListener("install", (/** @type {Lasting} */ event) => event.waitUntil(install()));
scope.addEventListener("activate", (/** @type {Lasting} */ event) => event.waitUntil(activate()));
scope.addEventListener("message", () => scope.skipWaiting());
scope.addEventListener("fetch", onFetch);
