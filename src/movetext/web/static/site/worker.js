// Runs the back end's Python in a worker, a request at a time. `web/browser` is the other side.

import { free } from "../parts/memory.js";
import { install } from "./archive.js";
import { contents } from "./contents.js";
import {
  compiled,
  DownloadError,
  download,
  downloadNow,
  runtime,
  sizeUnpacked,
  unpacked,
} from "./downloads.js";
import { Models } from "./models.js";

/**
 * @typedef {object} Order
 * @property {string} path
 * @property {string} name
 * @property {Record<string, string>} headers
 * @property {Blob} body
 * @property {Map<string, {name: string, blob: Blob}>} files those that it names, by their ids
 * @property {Map<string, Blob>} readings what was read from those before
 * @property {string} ticket an address that the page revokes to cancel the work, or nothing
 */

/**
 * @typedef {object} News
 * @property {string} [lock] held for as long as the worker lives
 * @property {{part: string, share: number} | null} [loading]
 * @property {string} [line] of slow work
 * @property {{status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer>}} [answer]
 * @property {{id: string, blob: Blob}} [reading]
 * @property {boolean} [free] it has started, or the order is over
 * @property {string} [failure] "gone" or "unreachable" for a download; "unfit" or "died" for the worker
 */

/** @typedef {{getBuffer: (type: "f32") => {data: Float32Array, release: () => void}}} PythonBuffer */

/** @typedef {any} Pyodide */

const PAUSE_BETWEEN_LOOKS = 200;
const GZIP = 31; // as zlib names the format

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

/** @template T @param {string} part @param {(bytes: Uint8Array<ArrayBuffer>) => T} use */
function withPart(part, use) {
  const bytes = downloadNow(part, (done, total) => {
    stopIfCancelled();
    progressOf(part)(done, total);
  });
  const result = use(bytes);
  free(bytes.buffer);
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
      // A C module that imports another turns the first refusal into an ImportError, and Python goes on.
      return interruption ? false : act(...given);
    } catch (error) {
      interruption ??= error;
      return false;
    }
  };
}

/** @param {Pyodide} python */
const hostIn = (python) => ({
  install: guarded((/** @type {string} */ module) => {
    if (module === "onnxruntime" && !models) throw new NeedsModels();
    const part = uninstalled.get(module);
    if (!part) return undefined;
    withPart(part, (bytes) => installNow(python, bytes));
    for (const name of contents.parts[part]?.modules ?? []) uninstalled.delete(name);
    return true;
  }),
  openModel: guarded((/** @type {string} */ part, /** @type {boolean} */ keepsMemory) =>
    withPart(part, (bytes) => models?.open(bytes, keepsMemory)),
  ),
  runModel: guarded(
    (
      /** @type {import("./models.js").Model} */ model,
      /** @type {PythonBuffer} */ input,
      /** @type {number[]} */ shape,
      /** @type {import("./models.js").Taker} */ take,
    ) => {
      stopIfCancelled();
      const floats = input.getBuffer("f32");
      models?.run(model, floats.data, shape, take);
      floats.release();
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
  /** @param {string} id */
  reading: (id) => order.readings.get(id),
  /** @param {string} id @param {Uint8Array<ArrayBuffer>} bytes */
  keepReading(id, bytes) {
    const blob = new Blob([bytes]);
    free(bytes.buffer);
    order.readings.set(id, blob);
    tell({ reading: { id, blob } });
  },
  /** @param {Blob} blob */
  // @ts-expect-error: only workers have it
  read: (blob) => new FileReaderSync().readAsArrayBuffer(blob),
  free,
  /** @param {number} status @param {[string, string][]} headers @param {Uint8Array<ArrayBuffer>} body */
  answer: (status, headers, body) => interruption || tell({ answer: { status, headers, body } }),
});

/** Python unpacks it, as the browser would give only a promise. @param {Pyodide} python @param {Uint8Array} packed */
function installNow(python, packed) {
  const given = python.toPy(packed);
  const files = python.pyimport("zlib").decompress(given, GZIP, sizeUnpacked(packed));
  install(python, files.toJs());
  for (const proxy of [given, files]) proxy.destroy();
}

async function startPython() {
  const [[wasm, stdlib, product], { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    download(["python", "stdlib", "movetext"], progressOf("movetext")),
    runtime("pyodide"),
    runtime("pyodide.asm"),
  ]);
  // Pyodide takes these two only by fetching them.
  const [module, library, files] = await Promise.all([compiled(wasm), unpacked(stdlib), unpacked(product)]);
  const usualFetch = fetch;
  globalThis.fetch = async (address) => new Response(String(address).endsWith(".zip") ? library : null);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const python = await loadPyodide({
    indexURL: new URL("runtime/", import.meta.url).href,
    createPyodideModule,
    env: { PYTHONHASHSEED: "0" }, // as in the build, so that patterns which are made of sets are the same
    lockFileContents: (await runtime("lock")).default,
  });
  globalThis.fetch = usualFetch;
  free(library.buffer);
  install(python, files);
  python.pyimport("gc").disable(); // until the imports are done: they make nothing to collect
  python.pyimport("movetext.web.browser.patterns").use_recorded();
  python.registerJsModule("movetext_host", hostIn(python));
  return python.pyimport("movetext.web.browser.worker").Worker(contents.baseUrl);
}

async function startModels() {
  const [[wasm], { default: create }] = await Promise.all([
    download(["runtime"], progressOf("runtime")),
    runtime("onnxruntime"),
  ]);
  const module = await compiled(wasm);
  /** @param {WebAssembly.Imports} imports @param {(...made: unknown[]) => void} done */
  const instantiateWasm = (imports, done) => done(new WebAssembly.Instance(module, imports), module);
  models = new Models(await create({ numThreads: 1, instantiateWasm }));
  tell({ loading: null });
}

/** @param {{answer: (...request: unknown[]) => void}} backEnd @returns {Promise<void>} */
async function serve(backEnd) {
  const body = await order.body.arrayBuffer();
  interruption = undefined;
  backEnd.answer(order.path, order.name, order.headers, body);
  free(body);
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
  self.onmessage = ({ data }) => {
    order = data;
    serve(backEnd).then(
      () => tell({ free: true }),
      (error) => fail(error, "died"),
    );
  };
  tell({ free: true });
}

start().catch((error) => fail(error, "unfit"));
