// The buttons that move saved work to another browser, or to a safe place.

import { BundleError, packed, unpacked } from "../work/bundle.js";
import { gathered, takeIn } from "../work/moving.js";
import { storing } from "../work/store.js";
import { button, chooseFiles } from "./controls.js";
import { html } from "./dom.js";
import { download } from "./export.js";
import { icon } from "./icons.js";
import { t, tCount } from "./language.js";
import { closeDialogs, offer, toast } from "./notices.js";

async function exportWork() {
  const bundle = await gathered();
  if (bundle.works.length)
    return download(packed(bundle), `movetext ${new Date().toLocaleDateString("sv")}.movetext`);
  closeDialogs();
  toast(t("There is no saved work yet."));
}

/** @param {BundleError} error @param {string} name */
const refusal = ({ reason }, name) =>
  reason === "foreign"
    ? t("{name} is no file of saved work.", { name })
    : reason === "newer"
      ? t("{name} was saved by a newer movetext. Update this one to open it.", { name })
      : t("{name} is damaged or cut short. Nothing was taken from it.", { name });

/** @param {File} file */
export async function importWork(file) {
  closeDialogs();
  try {
    const count = await storing(unpacked(file).then(takeIn));
    dispatchEvent(new HashChangeEvent("hashchange")); // the view that is up may have got work
    if (!count) return toast(t("All the work in {name} is here already.", { name: file.name }));
    const said = tCount(
      count,
      "{count} piece of work was imported.",
      "{count} pieces of work were imported.",
    );
    offer(said, t("Earlier work"), () => dispatchEvent(new Event("earlierwanted")), "info");
  } catch (error) {
    if (!(error instanceof BundleError)) throw error;
    toast(refusal(error, file.name), { kind: "error" });
  }
}

const chooseFile = () =>
  chooseFiles((/** @type {[File]} */ [file]) => importWork(file), /** @type {never} */ ({}));

export const workFileButtons = () =>
  html`<div class="row">
    ${button([icon("download"), t("Export all work")], exportWork)} ${button([icon("file"), t("Import work")], chooseFile)}
  </div>`;
