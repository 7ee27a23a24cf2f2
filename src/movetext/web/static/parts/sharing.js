// The system's share sheet, which leads to mail, messengers and chess apps.

import { t } from "./language.js";
import { closeDialogs, offer } from "./notices.js";

export const canShare = "share" in navigator;

/** @type {Record<string, string>} */
const TYPES = { pgn: "application/x-chess-pgn", pdf: "application/pdf", html: "text/html" };
// Android refuses to pass on much more as text.
const LONGEST_TEXT = 50_000;

/** Chrome shares only some kinds of file, and PGN is not among them. @param {Blob} blob @param {string} name */
async function waysToShare(blob, name) {
  const suffix = name.split(".").at(-1) ?? "";
  /** @type {ShareData[]} */
  const ways = [{ files: [new File([blob], name, { type: TYPES[suffix] ?? "text/plain" })] }];
  if (!["pdf", "html", "parquet"].includes(suffix))
    ways.push(
      blob.size > LONGEST_TEXT
        ? { files: [new File([blob], `${name}.txt`, { type: "text/plain" })] }
        : { title: name, text: await blob.text() },
    );
  return ways.filter((way) => navigator.canShare?.(way) ?? !way.files);
}

/** Says whether the share sheet came up. @param {ShareData[]} ways */
async function offered(ways) {
  for (const way of ways) {
    const shown = await navigator.share(way).then(
      () => true,
      (error) => error.name === "AbortError",
    );
    if (shown) return true;
  }
  return false;
}

/** @param {Blob} blob @param {string} name @param {() => void} instead what to do where it cannot be shared */
export async function share(blob, name, instead) {
  const ways = await waysToShare(blob, name);
  if (!ways.length) return instead();
  if (await offered(ways)) return;
  // A tap allows one try, and only for a moment. So the next is for the way that every browser takes.
  const again = async () => (await offered(ways.slice(-1))) || instead();
  closeDialogs();
  offer(t("{name} is ready.", { name }), t("Share"), again);
}
