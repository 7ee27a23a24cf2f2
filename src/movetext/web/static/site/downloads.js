// A worker's downloads. Python cannot wait for a promise, so what it asks for is fetched while the worker stands still.

import { partNamed, root } from "./contents.js";

/** @typedef {(done: number, total: number) => void} OnProgress */

/** `reason` is "gone" if the site no longer has the file, and else "unreachable". */
export class DownloadError extends Error {
  /** @param {number} [status] */
  constructor(status) {
    super(`a download failed (${status ?? "no answer"})`);
    this.reason = status === 404 ? "gone" : "unreachable";
  }
}

/** @param {string} name @param {OnProgress} onProgress @returns {Uint8Array<ArrayBuffer>} */
export function downloadNow(name, onProgress) {
  const { size, pieces } = partNamed(name);
  const bytes = new Uint8Array(size);
  let done = 0;
  for (const piece of pieces) {
    onProgress(done, size);
    const asking = new XMLHttpRequest();
    asking.open("GET", new URL(piece, root), false);
    asking.responseType = "arraybuffer";
    try {
      asking.send();
    } catch {
      throw new DownloadError();
    }
    if (asking.status !== 200 || done + asking.response.byteLength > size) throw new DownloadError(asking.status);
    bytes.set(new Uint8Array(asking.response), done);
    done += asking.response.byteLength;
  }
  if (done !== size) throw new DownloadError();
  return bytes;
}

/** @param {string[]} names @param {OnProgress} onProgress */
export function download(names, onProgress) {
  const total = names.reduce((sum, name) => sum + partNamed(name).size, 0);
  let done = 0;
  const unreachable = () => Promise.reject(new DownloadError());
  /** @param {string} piece */
  async function fetched(piece) {
    const response = await fetch(new URL(piece, root)).catch(unreachable);
    if (!response.ok) throw new DownloadError(response.status);
    const bytes = await response.arrayBuffer().catch(unreachable);
    done += bytes.byteLength;
    onProgress(done, total);
    return bytes;
  }
  onProgress(0, total);
  return Promise.all(
    names.map(async (name) => {
      const blob = new Blob(await Promise.all(partNamed(name).pieces.map(fetched)));
      return blob.size === partNamed(name).size ? blob : unreachable();
    }),
  );
}

/** A file server may neither compress WebAssembly nor know its type. @param {Blob} packed */
export const asWasm = (packed) =>
  new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": "application/wasm" },
  });

/** A script that tools/site has put beside this one. @param {string} name */
export const runtime = (name) =>
  import(new URL(`runtime/${name}.js`, import.meta.url).href).catch(() => Promise.reject(new DownloadError()));
