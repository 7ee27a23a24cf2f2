// What the static site adds to the page.

import { toast } from "../parts/notices.js";
import { sentence } from "../parts/words.js";
import { aboutDialog, downloadDialog } from "./about.js";
import { keepOnTheDevice } from "./offline.js";

keepOnTheDevice();
addEventListener("aboutwanted", aboutDialog);
addEventListener("downloadwanted", downloadDialog);
addEventListener("restarted", (event) =>
  toast(sentence(/** @type {CustomEvent} */ (event).detail), { kind: "warning" }),
);
// Not before there is something to keep, as some browsers put the question to the user.
addEventListener("workstored", () => navigator.storage?.persist?.(), { once: true });
