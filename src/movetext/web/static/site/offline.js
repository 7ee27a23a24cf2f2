// The copy of the site that stays on the device, and the change to a newer one.

import { redraw } from "../parts/dom.js";
import { t } from "../parts/language.js";
import { insist } from "../parts/notices.js";
import { mayReload, reload } from "../parts/reloading.js";
import { allStored } from "../work/store.js";
import { contents, partNamed, root } from "./contents.js";
import { runners } from "./queue.js";

// Browsers have service workers only over HTTPS and on their own machine.
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const used = new Set(["movetext"]);
const [QUIET, LONGEST_WAIT] = [1000, 30_000];

export const canWorkOffline = () => Boolean(workers?.controller);

/** @param {string} part */
async function isKept(part) {
  const found = await Promise.all(partNamed(part).pieces.map((piece) => caches.match(new URL(piece, root))));
  return found.every(Boolean);
}

export async function partsNotKept() {
  const parts = Object.keys(contents.parts);
  const kept = await Promise.all(parts.map(isKept));
  return parts.filter((_, at) => !kept[at]);
}

/** What passes the service worker stays. @param {string[]} parts @param {(share: number) => void} [onProgress] */
export async function keep(parts, onProgress) {
  const pieces = parts.flatMap((part) => partNamed(part).pieces);
  for (const [at, piece] of pieces.entries()) {
    onProgress?.(at / pieces.length);
    await (await fetch(new URL(piece, root))).arrayBuffer();
  }
}

/** @param {ServiceWorkerRegistration} registration */
async function update(registration) {
  const warning = t("This browser has not saved your work, and an update would lose it. Download it first.");
  if (!(await mayReload(t("Update now?"), warning, t("Update anyway")))) return offerUpdate(registration);
  const newer = registration.waiting;
  if (newer) {
    newer.postMessage("take over");
    await new Promise((done) => workers?.addEventListener("controllerchange", done, { once: true }));
  }
  await allStored();
  reload();
}

/** @param {ServiceWorkerRegistration} registration */
function offerUpdate(registration) {
  insist(t("A new version of movetext is ready."), t("Update"), () => update(registration));
}

/** The first game must not wait for the copying. Further parts should pass the service worker, to be loaded only once. */
async function untilDue() {
  const isQuiet = () =>
    runners.every(({ isFree, idleSince }) => isFree && performance.now() > idleSince + QUIET);
  const isDue = () => isQuiet() || used.size > 1 || performance.now() > LONGEST_WAIT;
  while (!isDue()) await new Promise((done) => setTimeout(done, QUIET / 10));
}

/** @param {ServiceWorkerContainer} workers */
async function register(workers) {
  if (!workers.controller) await untilDue();
  let [isOlder, isOutdated] = [Boolean(workers.controller), false];
  const registration = await workers.register(new URL("service-worker.js", root));
  const offerIfReady = () => registration.waiting && registration.active && offerUpdate(registration);
  const watch = () => registration.installing?.addEventListener("statechange", offerIfReady);
  registration.addEventListener("updatefound", watch);
  watch();
  offerIfReady();
  workers.addEventListener("controllerchange", () => {
    isOutdated = isOlder;
    if (isOlder) offerUpdate(registration);
    else keep([...used]).then(redraw, () => {});
    isOlder = true;
  });
  // An app on the home screen may stay open for weeks.
  const lookForUpdate = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", lookForUpdate);
  addEventListener("partgone", () => {
    lookForUpdate();
    if (isOutdated) offerUpdate(registration);
    else offerIfReady();
  });
}

export function keepOnTheDevice() {
  addEventListener("partloading", (event) => used.add(/** @type {CustomEvent} */ (event).detail));
  // Safari does not pass the requests of a worker that is older than the service worker through it.
  addEventListener("partloaded", async (event) => {
    const part = /** @type {CustomEvent} */ (event).detail;
    if (part && canWorkOffline() && !(await isKept(part))) await keep([part]).catch(() => {});
  });
  if (workers) register(workers).catch(() => {}); // the About dialog says that it is not kept
}
