// Calls to the server. A file of the store may stand anywhere in a request: it is sent once, and again
// whenever the server has forgotten it.

import { blobOf, isFile } from "../work/store.js";
import { backEnd, isSite } from "./back-end.js";
import { redraw } from "./dom.js";
import { language, t } from "./language.js";

let desktop = null; // known once the catalogue is in

export class ApiError extends Error {
  constructor({ error, ...details }) {
    super(
      details.fault && desktop
        ? t("movetext met a fault of its own. The details are in {file}", { file: desktop.log })
        : details.fault && isSite
          ? t("movetext met a fault of its own. The details are in the browser's console")
          : error,
    );
    Object.assign(this, details);
  }
}

/** How long to wait, in milliseconds, before what was typed is offered to a silent server again. */
export const RETRY_PAUSE = 1500;

const MOST_LOADED = 50;
const ids = new WeakMap();
let answering = true;
let failures = 0;

export const isAnswering = () => answering;

async function reaching(promise) {
  try {
    return await promise;
  } catch (error) {
    if (error.name === "AbortError") throw error;
    answering = false;
    failures++;
    throw new ApiError({
      error: error.error ?? (desktop
        ? t("movetext has stopped. Double-click it to start it again. Your work is kept")
        : t("the movetext server does not answer. Is “movetext serve” still running? Your work is kept")),
      unanswered: true,
      again: true,
    });
  }
}

/** The server words its messages by these headers. */
export const wording = { "Movetext-Language": language };

async function send(path, options) {
  const before = failures;
  const response = await reaching(backEnd.request(path, { ...options, headers: { ...wording, ...options?.headers } }));
  // An answer that was on its way when a later request failed does not show that the server is back.
  if (!answering && failures === before) {
    answering = true;
    redraw();
  }
  if (response.ok) return response;
  throw new ApiError(
    await response.json().catch(() => ({ error: t("the server answered {status}", { status: response.status }) })),
  );
}

export const catalogue = await (await send("catalogue")).json();
desktop = catalogue.desktop;

export function checkSize(name, size) {
  if (size <= catalogue.largest_upload) return;
  const limit = catalogue.largest_upload >> 20;
  throw new ApiError({
    error: name
      ? t("{name} is over the app's limit of {limit} MB; the movetext command has none", { name, limit })
      : t("the text is over the app's limit of {limit} MB; the movetext command has none", { limit }),
    limit: true,
  });
}

async function upload(file, signal) {
  const blob = await blobOf(file);
  if (!blob) throw new ApiError({ error: t("the browser no longer has {name}", { name: file.name }) });
  checkSize(file.name, blob.size);
  const response = await send(`files?name=${encodeURIComponent(file.name)}`, {
    method: "POST",
    body: blob,
    signal,
  });
  ids.set(file, (await response.json()).id);
}

async function post(path, body, signal, consume) {
  const files = [];
  JSON.stringify(body, (_, value) => (isFile(value) ? void files.push(value) : value));
  async function attempt(missing) {
    for (const file of files.filter(missing)) await upload(file, signal);
    const json = JSON.stringify(body, (_, value) => (isFile(value) ? ids.get(value) : value));
    const headers = { "Content-Type": "application/json" };
    return consume(await send(path, { method: "POST", body: json, headers, signal }));
  }
  try {
    return await attempt((file) => !ids.has(file));
  } catch (error) {
    if (!error.forgotten) throw error;
    return attempt((file) => error.forgotten.includes(ids.get(file)));
  }
}

export const call = (path, body, signal) => post(path, body, signal, (response) => reaching(response.json()));

export const callForFile = (path, body, signal) =>
  post(path, body, signal, async (response) => ({
    blob: await reaching(response.blob()),
    leftOut: Number(response.headers.get("Movetext-Left-Out")),
    warnings: JSON.parse(response.headers.get("Movetext-Warnings") ?? "[]"),
  }));

/** For slow work, which reports its progress before its result. */
export function follow(path, body, { signal, onProgress } = {}) {
  return post(path, body, signal, async (response) => {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let pending = ""; ;) {
      const { value, done } = await reaching(reader.read());
      if (done) throw new ApiError({ error: t("the server stopped before it had finished"), cutOff: true });
      const lines = (pending + value).split("\n");
      pending = lines.pop();
      for (const message of lines.map((line) => JSON.parse(line))) {
        if (message.error) throw new ApiError(message);
        if (message.result) return message.result;
        onProgress?.(message.progress);
      }
    }
  });
}

const loaded = new Map();

/** For a view to draw from: the answer to a call, or nothing until it is in. One that fails is made again later. */
export function answerTo(path, body) {
  const key = JSON.stringify([path, body]);
  const known = loaded.get(key);
  if (known) return known.answer;
  loaded.set(key, {});
  if (loaded.size > MOST_LOADED) loaded.delete(loaded.keys().next().value);
  call(path, body).then(
    (answer) => (loaded.set(key, { answer }), redraw()),
    (error) =>
      error.unanswered
        ? setTimeout(() => (loaded.delete(key), redraw()), RETRY_PAUSE)
        : (error.again && addEventListener("pointerup", () => (loaded.delete(key), redraw()), { once: true }),
          Promise.reject(error)),
  );
}

/** Each call gives a new signal and aborts the one before, so that a slow answer never overtakes a newer one. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
