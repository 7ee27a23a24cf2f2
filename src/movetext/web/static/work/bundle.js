// Saved work as one file: a line that names the format, a line of JSON, and then the files that the work names.
// docs/web.md describes it.

/**
 * @typedef {{view: string, state: Record<string, unknown>, time: number, isOpen: boolean}} Entry
 * @typedef {{works: Entry[], forms: Record<string, object>, files: Map<string, Blob>}} Bundle `files` by `stored`
 */

const VERSION = 1;
const FIRST_LINE = /^movetext work (\d{1,4}) (\d{1,9})\n/;

/** `reason` is "foreign", "newer" or "damaged". */
export class BundleError extends Error {
  /** @param {string} reason */
  constructor(reason) {
    super(`the file is ${reason}`);
    this.reason = reason;
  }
}

/** @param {Bundle} bundle */
export function packed({ works, forms, files }) {
  const sizes = [...files].map(([stored, { size }]) => ({ stored, size }));
  const header = new Blob([JSON.stringify({ works, forms, files: sizes }), "\n"]);
  return new Blob([`movetext work ${VERSION} ${header.size}\n`, header, ...files.values()], {
    type: "application/octet-stream",
  });
}

/** @param {Blob} blob */
const firstLine = async (blob) => (await blob.slice(0, 32).text()).match(FIRST_LINE);

/** @param {Blob} blob */
export const isBundle = async (blob) => Boolean(await firstLine(blob).catch(() => null));

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} entry */
const isEntry = (entry) =>
  isRecord(entry) &&
  typeof entry.view === "string" &&
  Number.isFinite(new Date(Number.isInteger(entry.time) ? Number(entry.time) : Number.NaN).getTime()) &&
  isRecord(entry.state) &&
  typeof entry.state.id === "string";

/** @param {unknown} file */
const isSize = (file) =>
  isRecord(file) && typeof file.stored === "string" && Number.isInteger(file.size) && Number(file.size) >= 0;

/** @param {string} text */
function headerIn(text) {
  try {
    const { works, forms, files } = JSON.parse(text);
    if (works.every(isEntry) && files.every(isSize) && Object.values(forms).every(isRecord))
      return { works, forms, files };
  } catch {
    // whatever is wrong with it
  }
  throw new BundleError("damaged");
}

/** @param {Blob} blob @returns {Promise<Bundle>} */
export async function unpacked(blob) {
  const line = await firstLine(blob);
  if (!line) throw new BundleError("foreign");
  if (Number(line[1]) > VERSION) throw new BundleError("newer");
  let at = line[0].length + Number(line[2]);
  if (at > blob.size) throw new BundleError("damaged");
  const header = headerIn(await blob.slice(line[0].length, at).text());
  const files = new Map();
  for (const { stored, size } of header.files) {
    files.set(stored, blob.slice(at, at + size));
    at += size;
  }
  if (at !== blob.size) throw new BundleError("damaged");
  return { ...header, files };
}
