// The back end of the static site: takes the requests that `movetext serve` would, and has workers answer them.

import { language, t } from "../parts/language.js";
import { Job } from "./job.js";
import { isAwaited, runners, submit } from "./queue.js";
import { readingsOf } from "./readings.js";

const FILE_ID = /[0-9a-f]{32}/g;
const PAGE_PICTURE = /(?<="url":")api\/pages\/[0-9a-f]{32}\/\d+\/\d+(?=")/g;
const MOST_TYPED_TEXTS = 8;
const MOST_PICTURES = 400;

/** The files that were "sent". A worker reads them from here, so a new one has them too. @type {Map<string, {name: string, blob: Blob}>} */
const files = new Map();
/** Addresses of the pages' pictures, the last used last. @type {Map<string, Promise<string>>} */
const pictures = new Map();

/** @param {string} path @param {unknown} body @returns {import("./job.js").Lane} */
function laneOf(path, body) {
  const kind = typeof body === "string" && JSON.parse(body).source?.kind;
  if (["recognise", "photo"].includes(path) || ["sheets", "one-sheet", "book"].includes(kind))
    return "pictures";
  return ["fetch", "push"].includes(path) ? "network" : "quick";
}

/** @param {string} address @param {RequestInit} options @param {import("./job.js").Lane} [given] */
async function ask(address, { body, headers, signal }, given) {
  const [path = "", query] = address.split("?");
  const ids = new Set(`${path} ${typeof body === "string" ? body : ""}`.match(FILE_ID));
  const lane = given ?? laneOf(path, body);
  const order = {
    path,
    name: new URLSearchParams(query).get("name") ?? "",
    headers: Object.fromEntries(new Headers(headers)),
    body: new Blob([/** @type {BlobPart} */ (body ?? "")]),
    files: new Map([...files].filter(([id]) => ids.has(id))),
    readings: await readingsOf(lane === "pictures" ? ids : []),
  };
  signal?.throwIfAborted();
  return submit(new Job(order, lane, signal));
}

/** @param {string} id @param {string} name @param {Blob} blob */
function keepFile(id, name, blob) {
  files.delete(id);
  files.set(id, { name, blob });
  // Each keystroke makes another text, and only those have no name.
  const typed = [...files].filter(([, file]) => !file.name);
  for (const [old] of typed.slice(0, -MOST_TYPED_TEXTS)) files.delete(old);
}

/** An <img> cannot ask a worker. @param {string} url @param {import("./job.js").Lane} lane */
function addressOf(url, lane) {
  async function made() {
    const response = await ask(url.replace("api/", ""), {}, lane);
    if (response.ok) return URL.createObjectURL(await response.blob());
    throw response;
  }
  const address = pictures.get(url) ?? made();
  address.catch(() => pictures.delete(url));
  pictures.delete(url);
  pictures.set(url, address);
  for (const [old, unused] of [...pictures].slice(0, -MOST_PICTURES)) {
    pictures.delete(old);
    unused.then(URL.revokeObjectURL, () => {});
  }
  return address;
}

/** @param {Response} response @param {import("./job.js").Lane} lane */
async function withPictures(response, lane) {
  let text = await response.text();
  for (const url of new Set(text.match(PAGE_PICTURE)))
    text = text.replaceAll(`"${url}"`, JSON.stringify(await addressOf(url, lane)));
  return new Response(text, response);
}

/** @param {string} address @param {RequestInit} options */
export async function request(address, options) {
  // The menus are made from it, and must not wait for Python.
  if (address === "catalogue") return fetch(new URL(`../catalogue/${language}.json`, import.meta.url));
  const response = await ask(address, options);
  if (!response.ok) return response;
  if (address.startsWith("files?")) {
    const name = new URLSearchParams(address.split("?")[1]).get("name") ?? "";
    keepFile((await response.clone().json()).id, name, /** @type {Blob} */ (options.body));
  }
  const hasPictures = ["page", "diagram", "review"].includes(address);
  if (!hasPictures) return response;
  return withPictures(response, laneOf(address, options.body)).catch((failure) =>
    failure instanceof Response ? failure.clone() : Promise.reject(failure),
  );
}

/** @param {string} part */
function wordsFor(part) {
  if (part === "movetext") return t("Starting movetext");
  if (part === "pdf") return t("Loading the PDF reader");
  if (part === "printing") return t("Loading the typesetter");
  if (part.startsWith("line_")) return t("Loading the reader of print");
  if (["reader.onnx", "recogniser.onnx"].includes(part)) return t("Loading the reader of handwriting");
  if (part.endsWith(".onnx")) return t("Loading the reader of diagrams");
  const forPictures = ["numpy", "opencv", "pillow", "runtime"].includes(part);
  return forPictures ? t("Loading the picture libraries") : t("Loading a part of movetext");
}

export function preparing() {
  const loading = runners.find((runner) => runner.loading && isAwaited(runner))?.loading;
  return loading ? { text: wordsFor(loading.part), share: loading.share } : null;
}
