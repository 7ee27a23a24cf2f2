// Saved work: records of {version, data} in IndexedDB. docs/web.md describes the format.

import { toast } from "./notices.js";

const VERSION = 1;
const STORE = "records";

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open("movetext");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return finished(request);
}

const database = await openDatabase().catch(() => null);
const warned = new Set();

function warn(message) {
  if (!warned.has(message)) toast(message, { kind: "error" });
  warned.add(message);
}

// A tab that another has overtaken would save over newer work, so it reloads before it is used again.
const tabs = new BroadcastChannel("movetext");
tabs.onmessage = () => {
  for (const event of ["focus", "pointerdown", "keydown"])
    addEventListener(event, () => location.reload(), true);
};

/** An object whose fields outlast a reload. `save(changes)` assigns and stores them; `reset` starts from the defaults. */
export async function record(name, defaults) {
  const stored =
    database && (await finished(database.transaction(STORE).objectStore(STORE).get(name)).catch(() => null));
  const newer = stored?.version > VERSION;
  const data = { ...structuredClone(defaults), ...(newer ? {} : stored?.data) };

  async function save(changes = {}) {
    Object.assign(data, changes);
    if (newer)
      return warn(
        "A newer movetext saved work in this browser. It is left alone, so changes made here are not saved.",
      );
    try {
      const transaction = database.transaction(STORE, "readwrite");
      transaction.objectStore(STORE).put({ version: VERSION, data: { ...data } }, name);
      transaction.commit?.();
      await finished(transaction);
      tabs.postMessage(name);
    } catch {
      warn("This browser does not let movetext save your work, so download it before you reload.");
    }
  }

  const reset = (changes) => save({ ...structuredClone(defaults), ...changes });
  return Object.defineProperties(data, { save: { value: save }, reset: { value: reset } });
}
