// The way to the back end: over HTTP to `movetext serve`, or, on the static site, to a worker in this browser.

import { t } from "./language.js";

/**
 * @typedef {object} BackEnd
 * @property {(path: string, options: RequestInit) => Promise<Response>} request
 * @property {() => {text: string, share?: number} | null} preparing what it must load before it can go on
 */

export const isSite = Boolean(document.querySelector("meta[name=movetext-site]"));

export const whereItIsRead = () =>
  isSite
    ? t("Everything is read on this device: your photos never leave it.")
    : ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname)
      ? t("Everything is read on this computer.")
      : t("Everything is read on the computer that runs movetext, and goes nowhere else.");

/** @type {BackEnd} */
export const backEnd = isSite
  ? { ...(await import("../site/engine.js")) }
  : { request: (path, options) => fetch(`api/${path}`, options), preparing: () => null };
