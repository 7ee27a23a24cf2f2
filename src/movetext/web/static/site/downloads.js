// A worker's downloads. Python cannot wait for a promise, so what it asks for is fetched while the worker stands still.

import { free } from "../parts/memory.js";
import { partNamed, root } from "./contents.js";

/** @typedef {(done: number, total: number) => void} OnProgress */

// Only one, as each holds on to its last answer.
const asking = new XMLHttpRequest();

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
    asking.open("GET", new URL(piece, root), false);
    asking.responseType = "arraybuffer";
    try {
      asking.send();
    } catch {
      throw new DownloadError();
    }
    if (asking.status !== 200 || done + asking.response.byteLength > size)
      throw new DownloadError(asking.status);
    bytes.set(new Uint8Array(asking.response), done);
    done += asking.response.byteLength;
    free(asking.response);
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
      const pieces = await Promise.all(partNamed(name).pieces.map(fetched));
      const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.byteLength, 0));
      let at = 0;
      for (const piece of pieces) {
        bytes.set(new Uint8Array(piece), at);
        at += piece.byteLength;
        free(piece);
      }
      return bytes.length === partNamed(name).size ? bytes : unreachable();
    }),
  );
}

/** gzip's last field. @param {Uint8Array} packed */
export const sizeUnpacked = (packed) => new DataView(packed.buffer).getUint32(packed.length - 4, true);

/** Parts come packed, as a file server need not compress. @param {Uint8Array<ArrayBuffer>} packed */
export async function unpacked(packed) {
  const bytes = new Uint8Array(sizeUnpacked(packed));
  const reader = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let at = 0, read = await reader?.read(); read?.value; read = await reader?.read()) {
    bytes.set(read.value, at);
    at += read.value.length;
  }
  free(packed.buffer);
  return bytes;
}

/** @param {Uint8Array<ArrayBuffer>} packed */
export async function compiled(packed) {
  const bytes = await unpacked(packed);
  const module = await WebAssembly.compile(bytes);
  free(bytes.buffer);
  return module;
}

/** A script that tools/site has put beside this one. @param {string} name */
export const runtime = (name) =>
  import(new URL(`runtime/${name}.js`, import.meta.url).href).catch(() =>
    Promise.reject(new DownloadError()),
  );
