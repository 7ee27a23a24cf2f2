// Runs the back end's Python in a worker, a request at a time. `web/browser` is the other side.

import { contents } from "./contents.js";
import { asWasm, DownloadError, download, downloadNow, runtime } from "./downloads.js";
import { Models } from "./models.js";

/**
 * @typedef {object} Order
 * @property {string} path
 * @property {string} name
 * @property {Record<string, string>} headers
 * @property {Blob} body
 * @property {Map<string, {name: string, blob: Blob}>} files those that it names, by their ids
 * @property {string} ticket an address that the page revokes to cancel the work, or nothing
 */

/**
 * @typedef {object} News
 * @property {string} [lock] held for as long as the worker lives
 * @property {{part: string, share: number} | null} [loading]
 * @property {string} [line] of slow work
 * @property {{status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer>}} [answer]
 * @property {boolean} [free] it has started, or the order is over
 * @property {string} [failure] "gone" or "unreachable" for a download; "unfit" or "died" for the worker
 */

const PAUSE_BETWEEN_LOOKS = 200;

/** @param {News} news */
const tell = (news) => postMessage(news);

class Cancelled extends Error {}
class NeedsModels extends Error {}

/** @type {Order} */
let order;
/** @type {Models | undefined} */
let models;
/** Why Python was told to give up the order. @type {unknown} */
let interruption;
let lastLook = 0;
const uninstalled = new Map(
  Object.entries(contents.parts).flatMap(([part, { modules }]) => modules.map((name) => [name, part])),
);

/** No message reaches a busy worker, and shared memory needs special headers. @param {string} ticket */
function isValid(ticket) {
  const asking = new XMLHttpRequest();
  asking.open("GET", ticket, false);
  try {
    asking.send();
  } catch {
    return false;
  }
  return asking.status === 200;
}

function stopIfCancelled(pause = PAUSE_BETWEEN_LOOKS) {
  if (!order?.ticket || performance.now() < lastLook + pause) return;
  lastLook = performance.now();
  if (!isValid(order.ticket)) throw new Cancelled();
}

/** @param {string} part @returns {import("./downloads.js").OnProgress} */
const progressOf = (part) => (done, total) => tell({ loading: { part, share: done / total } });

/** @template T @param {string} part @param {(bytes: Uint8Array) => T} use */
function withPart(part, use) {
  const bytes = downloadNow(part, (done, total) => {
    stopIfCancelled();
    progressOf(part)(done, total);
  });
  const result = use(bytes);
  tell({ loading: null });
  return result;
}

/**
 * Python's libraries would take an error from here for a fault of the input, so it gets `false`.
 * @template {unknown[]} Given @param {(...given: Given) => unknown} act
 */
function guarded(act) {
  return (/** @type {Given} */ ...given) => {
    try {
      return act(...given);
    } catch (error) {
      interruption ??= error;
      return false;
    }
  };
}

/** @param {(bytes: Uint8Array) => void} unpack */
const hostWith = (unpack) => ({
  install: guarded((/** @type {string} */ module) => {
    if (module === "onnxruntime" && !models) throw new NeedsModels();
    const part = uninstalled.get(module);
    if (!part) return undefined;
    withPart(part, unpack);
    for (const name of contents.parts[part]?.modules ?? []) uninstalled.delete(name);
    return true;
  }),
  openModel: guarded((/** @type {string} */ part, /** @type {boolean} */ keepsMemory) =>
    withPart(part, (bytes) => models?.open(bytes, keepsMemory)),
  ),
  runModel: guarded(
    (
      /** @type {import("./models.js").Model} */ model,
      /** @type {Float32Array} */ floats,
      /** @type {number[]} */ shape,
    ) => {
      stopIfCancelled();
      return models?.run(model, { floats, shape });
    },
  ),
  send: guarded((/** @type {string} */ line) => {
    stopIfCancelled(0);
    tell({ line });
  }),
  sleep: guarded((/** @type {number} */ seconds) => {
    const nothing = new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer);
    for (const end = performance.now() + 1000 * seconds; performance.now() < end; stopIfCancelled())
      Atomics.wait(nothing, 0, 0, Math.min(PAUSE_BETWEEN_LOOKS, end - performance.now()));
  }),
  /** @param {string} id */
  file: (id) => order.files.get(id),
  /** @param {Blob} blob */
  // @ts-expect-error: only workers have it
  read: (blob) => new FileReaderSync().readAsArrayBuffer(blob),
  /** @param {number} status @param {[string, string][]} headers @param {Uint8Array<ArrayBuffer>} body */
  answer: (status, headers, body) => tell({ answer: { status, headers, body } }),
});

async function startPython() {
  const [[wasm, library, product], { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    download(["python", "stdlib", "movetext"], progressOf("movetext")),
    runtime("pyodide"),
    runtime("pyodide.asm"),
  ]);
  // Pyodide takes these two by their addresses only.
  const usualFetch = fetch;
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm") ? asWasm(/** @type {Blob} */ (wasm)) : new Response(library);
  const python = await loadPyodide({
    indexURL: new URL("runtime/", import.meta.url).href,
    createPyodideModule,
    lockFileContents: (await runtime("lock")).default,
  });
  globalThis.fetch = usualFetch;
  /** @param {Uint8Array | ArrayBuffer | undefined} bytes */
  const unpack = (bytes) => python.unpackArchive(bytes, "zip", { extractDir: python._api.sitePackages });
  unpack(await product?.arrayBuffer());
  python.registerJsModule("movetext_host", hostWith(unpack));
  return python.pyimport("movetext.web.browser.worker").Worker(contents.baseUrl);
}

async function startModels() {
  const [[wasm], { default: create }] = await Promise.all([
    download(["runtime"], progressOf("runtime")),
    runtime("onnxruntime"),
  ]);
  const compiled = await WebAssembly.compileStreaming(asWasm(/** @type {Blob} */ (wasm)));
  /** @param {WebAssembly.Imports} imports @param {(...made: unknown[]) => void} done */
  const instantiateWasm = (imports, done) => done(new WebAssembly.Instance(compiled, imports), compiled);
  models = new Models(await create({ numThreads: 1, instantiateWasm }));
  tell({ loading: null });
}

/** @param {{answer: (...request: unknown[]) => void}} backEnd */
async function serve(backEnd) {
  const body = await order.body.arrayBuffer();
  interruption = undefined;
  backEnd.answer(order.path, order.name, order.headers, body);
  // The runtime cannot be started from within Python. It is asked for early, so little is done twice.
  if (interruption instanceof NeedsModels) return startModels().then(() => serve(backEnd));
  if (interruption && !(interruption instanceof Cancelled)) throw interruption;
}

/** @param {unknown} error @param {string} otherwise */
function fail(error, otherwise) {
  if (!(error instanceof DownloadError)) console.error(error);
  tell({ failure: error instanceof DownloadError ? error.reason : otherwise });
}

async function start() {
  // Pyodide would wait for ever in a browser that lacks WebAssembly's exceptions.
  if (!("Tag" in WebAssembly)) throw new TypeError("this browser's WebAssembly is too old");
  const lock = `movetext ${Math.random()}`;
  navigator.locks?.request(lock, () => new Promise(() => tell({ lock })));
  const backEnd = await startPython();
  backEnd.warm_up();
  onmessage = ({ data }) => {
    order = data;
    serve(backEnd).then(
      () => tell({ free: true }),
      (error) => fail(error, "died"),
    );
  };
  tell({ free: true });
}

start().catch((error) => fail(error, "unfit"));
