// Uses the site in a frame, as no driver reaches WebKitGTK's service workers, and tells the test's server what came of it.

import { outcomeOf } from "./asking.js";

const frame = document.body.appendChild(document.createElement("iframe"));
Object.assign(frame, { width: "375", height: "740" });

/** @param {string} what @param {unknown} news */
const tell = (what, news) => fetch(what, { method: "POST", body: JSON.stringify(news) });

/** @template T @param {() => T} look */
async function until(look) {
  for (let tries = 0; tries < 600; tries++) {
    const found = look();
    if (found) return found;
    await new Promise((done) => setTimeout(done, 100));
  }
  throw new Error(`never came: ${look}; the page says: ${frame.contentDocument?.body.textContent}`);
}

/** @param {string} selector */
const find = (selector) => until(() => frame.contentDocument?.querySelector(selector));

/** @param {string} module @returns {Promise<Record<string, Function>>} */
function load(module) {
  const page = /** @type {Window & {loaded?: Function}} */ (frame.contentWindow);
  return new Promise((done) => {
    // An import from here would run the module in this page instead.
    page.loaded = done;
    const script = Object.assign(page.document.createElement("script"), { type: "module" });
    script.src = new URL(`load.js?${module}&${Math.random()}`, import.meta.url).href;
    page.document.body.append(script);
  });
}

/** @param {string} typed @param {[string, ArrayBuffer][]} files */
async function visit(typed, files) {
  await new Promise((done) => Object.assign(frame, { onload: done, src: `site/?${Math.random()}` }));
  const page = /** @type {Window & typeof globalThis} */ (frame.contentWindow);
  const box = /** @type {HTMLTextAreaElement} */ (await find("textarea"));
  const before = box.value;
  box.value = typed;
  box.dispatchEvent(new page.InputEvent("input", { bubbles: true }));
  await find(".chessboard use");
  const moves = (
    await until(() => page.document.querySelector(".game-card")?.textContent?.match(/Bb5|Bb4/))
  )[0];
  /** @type {Record<string, unknown>} */
  const outcomes = {};
  for (const [name, bytes] of files) outcomes[name] = await outcomeOf(load, name, new page.Blob([bytes]));
  await until(() => page.navigator.serviceWorker.controller);
  return { before, moves, outcomes };
}

try {
  const names = new URLSearchParams(location.search).getAll("file");
  /** @type {[string, ArrayBuffer][]} */
  const files = await Promise.all(names.map(async (name) => [name, await (await fetch(name)).arrayBuffer()]));
  await tell("online", await visit("1. e4 e5 2. Sf3 Sc6 3. Lb5", files));
  await tell("offline", await visit("1. d4 Sf6 2. c4 e6 3. Sc3 Lb4", files));
} catch (error) {
  await tell("failed", `${error}`);
}
