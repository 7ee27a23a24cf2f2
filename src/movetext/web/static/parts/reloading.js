// Loading the page again, for another language or version, without losing work.

import { allStored } from "../work/store.js";
import { t } from "./language.js";
import { ask, busy } from "./notices.js";

/**
 * Waits for the work that is under way. The words are for the question, if the browser could not store it.
 * @param {string} title @param {string} warning @param {string} anyway
 */
export async function mayReload(title, warning, anyway) {
  /** @param {unknown} _ @param {AbortSignal} cancelled */
  const waiting = async (_, cancelled) => ({ stored: await allStored(), wanted: !cancelled.aborted });
  const { stored, wanted } = await busy(t("Waiting for work that is under way"), waiting);
  const answers = [
    ["yes", anyway],
    ["", t("Cancel"), "primary"],
  ];
  return wanted && (stored || Boolean(await ask(title, warning, answers)));
}

export function reload() {
  dispatchEvent(new Event("reloading"));
  location.reload();
}
