// The site's account of itself: offline use, storage, limits and licences.

import { catalogue } from "../parts/api.js";
import { whereItIsRead } from "../parts/back-end.js";
import { button } from "../parts/controls.js";
import { html, nothing, redraw } from "../parts/dom.js";
import { t } from "../parts/language.js";
import { dialog } from "../parts/notices.js";
import { workFileButtons } from "../parts/work-file.js";
import { contents, partNamed } from "./contents.js";
import { canWorkOffline, keep, partsNotKept } from "./offline.js";

/** @type {{prompt: () => Promise<unknown>} | null} */
let installing = null;
/** @type {{missing: string[], lasts: boolean, share: number | null, failed: boolean}} */
const state = { missing: [], lasts: false, share: null, failed: false };

addEventListener("beforeinstallprompt", (event) => {
  installing = /** @type {Event & {prompt: () => Promise<unknown>}} */ (event);
});

async function look() {
  state.lasts = (await navigator.storage?.persisted?.()) ?? false;
  state.missing = canWorkOffline() ? await partsNotKept() : [];
  redraw();
}

async function keepAll() {
  /** @param {number | null} share */
  const show = (share) => {
    state.share = share;
    redraw();
  };
  navigator.storage?.persist?.();
  await keep(state.missing, show).catch(() => {}); // told by what is still missing
  await look();
  state.failed = state.missing.length > 0;
  show(null);
}

function offlineUse() {
  if (!canWorkOffline())
    return html`<p>${t("movetext is not kept on this device yet. That needs an https address, and a window that is not private.")}</p>`;
  if (!state.missing.length)
    return html`<p>${t("All of movetext is on this device, and works offline.")}</p>`;
  const megabytes = Math.ceil(state.missing.reduce((sum, part) => sum + partNamed(part).size, 0) / 1e6);
  const fault = t("Not all of it could be kept. Check the connection and the free space.");
  return html`<p>${t("What you have used once works offline. The rest is loaded when it is first needed.")}</p>
    ${state.failed ? html`<p class="error-text" role="alert">${fault}</p>` : nothing}
    ${
      state.share === null
        ? html`<div class="row">${button(t("Load the rest now ({megabytes} MB)", { megabytes }), keepAll)}</div>`
        : html`<progress aria-label=${t("Loading a part of movetext")} value=${state.share}></progress>`
    }`;
}

function homeScreen() {
  if (matchMedia("(display-mode: standalone)").matches) return nothing;
  const install = async () => {
    await installing?.prompt();
    installing = null;
    redraw();
  };
  return installing
    ? html`<div class="row">${button(t("Add to the home screen"), install)}</div>`
    : html`<p class="muted small">
        ${t("To install it, choose “Add to Home Screen” in the browser’s menu or under Share. On an iPhone, the installed app has saved work of its own.")}
      </p>`;
}

const theDownload = () =>
  html`<p>
      ${t("movetext for Windows, macOS and Linux is faster, and takes larger files. It is free too. Your saved work can go there as one file.")}
    </p>
    ${
      contents.download
        ? html`<div class="row">
            <a class="button" href=${contents.download} target="_blank" rel="noopener noreferrer">${t("Get the download")}</a>
          </div>`
        : html`<p class="muted small">${t("Whoever runs this site can tell you where to get it.")}</p>`
    }`;

export const downloadDialog = () => dialog(t("The download"), theDownload);

export async function aboutDialog() {
  await look();
  const storage = () =>
    state.lasts
      ? t("This browser keeps your work until you delete it.")
      : t("This browser may delete your work if space runs short, or after a long time unused. Keep a copy.");
  dialog(
    `movetext ${catalogue.version}`,
    () =>
      html`<p>${whereItIsRead()}</p>
        <h3>${t("Offline use")}</h3>
        ${offlineUse()} ${homeScreen()}
        <h3>${t("Saved work")}</h3>
        <p>${storage()}</p>
        ${workFileButtons()}
        <h3>${t("The download")}</h3>
        ${theDownload()}
        <p class="small"><a href=${new URL("../NOTICES.txt", import.meta.url).href} target="_blank">${t("Licences")}</a></p>`,
  );
}
