// A buffer from a file or a download stays until a full collection, which a script that makes little else seldom gets.

const MOST_GARBAGE = 8 << 20;
const PRESSURE = 128 << 20;

let garbage = 0;

/** Lets go of a buffer that is not needed again. @param {ArrayBuffer} buffer */
export function free(buffer) {
  garbage += buffer.byteLength;
  /** @type {{transfer?: (size: 0) => unknown}} */ (buffer).transfer?.(0);
  if (garbage < MOST_GARBAGE) return;
  garbage = 0;
  try {
    // It brings a collection on, and takes no memory, as it is never written to.
    /** @type {{transfer?: (size: 0) => unknown}} */ (new ArrayBuffer(PRESSURE)).transfer?.(0);
  } catch {
    // A browser that refuses it has collected what it could.
  }
}
