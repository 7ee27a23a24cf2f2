// "Take a photo": each photo is stored and checked at once, while the sheet is still on the table.

import { drop, replace } from "../work/arrivals.js";
import { addressOf } from "../work/pictures.js";
import { storing } from "../work/store.js";
import { follow } from "./api.js";
import { whereItIsRead } from "./back-end.js";
import { button, chooseFiles, iconButton } from "./controls.js";
import { html, nothing, redraw, repeat } from "./dom.js";
import { icon } from "./icons.js";
import { allHeld, readArrival } from "./intake.js";
import { t, tAs } from "./language.js";
import { dialog, messageOf, preparing } from "./notices.js";
import { sentence } from "./words.js";

/**
 * @typedef {import("../work/arrivals.js").Arrival} Arrival
 * @typedef {Arrival["files"][number]} Photo
 * @typedef {{kind?: string, flaws: string[], is_full?: boolean}} Verdict
 */

/** @param {(file: File) => void} onPhoto */
const openCamera = (onPhoto) =>
  chooseFiles(
    (/** @type {[File]} */ [file]) => onPhoto(file),
    /** @type {never} */ ({ accept: "image/*", capture: "environment" }),
  );

class Shoot {
  /** Null while a photo is being checked. @type {Map<Photo, Verdict | null>} */
  #verdicts = new Map();
  /** @type {Map<Photo, AbortController>} */
  #checks = new Map();
  #dialog;
  #wantsMore = false;

  /** @param {Arrival} arrival */
  constructor(arrival) {
    this.arrival = arrival;
    this.#dialog = dialog(t("Photos"), () => this.#view(), "shows-preparing");
    // However it is closed, the photos are read: they may be nowhere else.
    this.#dialog.addEventListener("close", () => this.#finish());
    for (const photo of arrival.files) this.#check(photo);
  }

  /** @param {Photo[]} files */
  #keep(files) {
    this.arrival = replace(this.arrival, { files, options: this.arrival.options });
    redraw();
  }

  /** @param {File} file @param {Photo} [instead] */
  async add(file, instead) {
    const [photo] = await storing(allHeld([file]));
    if (!photo) return this.#dialog.close();
    if (!this.#dialog.open)
      return void new Shoot(replace(null, { files: [photo], options: this.arrival.options }));
    const { files } = this.arrival;
    this.#keep(instead ? files.map((one) => (one === instead ? photo : one)) : [...files, photo]);
    if (instead) this.#forget(instead);
    await this.#check(photo);
  }

  /** @param {Photo} photo */
  async #check(photo) {
    const check = new AbortController();
    this.#checks.set(photo, check);
    this.#verdicts.set(photo, null);
    /** @type {Verdict | null} */
    const verdict = await follow("photo", { file: photo, kind: this.arrival.options.kind }, check).catch(
      (error) => (check.signal.aborted ? null : { flaws: [messageOf(error)] }),
    );
    this.#verdicts.set(photo, verdict);
    redraw();
    const isAllThereIs =
      verdict?.kind === "diagrams" && !verdict.flaws.length && this.arrival.files.length === 1;
    if (isAllThereIs && !this.#wantsMore) this.#dialog.close();
  }

  /** @param {Photo} photo */
  #forget(photo) {
    this.#checks.get(photo)?.abort();
    dispatchEvent(new Event("workdeleted"));
  }

  /** @param {Photo} photo */
  #remove(photo) {
    this.#forget(photo);
    this.#keep(this.arrival.files.filter((one) => one !== photo));
    if (!this.arrival.files.length) this.#dialog.close();
  }

  #finish() {
    const { files, options } = this.arrival;
    if (files.length)
      readArrival(replace(this.arrival, { files, options: { ...options, isBeingTaken: false } }));
    else drop(this.arrival);
  }

  /** @param {Photo} [instead] */
  #shoot(instead) {
    this.#wantsMore = true;
    openCamera((file) => this.add(file, instead));
  }

  /** @param {Photo} photo @param {number} at */
  #row(photo, at) {
    const verdict = this.#verdicts.get(photo);
    const label = t("Photo {number}", { number: at + 1 });
    const said = !verdict
      ? html`<p class="muted">${t("Checking the photo")}</p><progress aria-label=${label}></progress>`
      : verdict.flaws.length
        ? html`<p class="flaw">${verdict.flaws.map(sentence).join(" ")}</p>
            ${button([icon("camera"), t("Take it again")], () => this.#shoot(photo), "primary")}`
        : html`<p><span class="chip ok">${icon("check")}${verdict.kind === "sheets" ? t("Sharp and whole") : t("A diagram was found")}</span></p>`;
    return html`<li aria-label=${label}>
      <img src=${addressOf(photo)} alt="" />
      <div role="status">${said}</div>
      ${iconButton("erase", t("Remove"), () => this.#remove(photo))}
    </li>`;
  }

  #view() {
    const { files, options } = this.arrival;
    const verdicts = files.map((photo) => this.#verdicts.get(photo));
    const isFull = verdicts.at(-1)?.is_full;
    const ofSheets = options.kind !== "diagrams" && !verdicts.some((one) => one?.kind === "diagrams");
    const hasFlaws = verdicts.some((one) => one?.flaws.length);
    /** @param {string} words @param {string} [kind] */
    const more = (words, kind) => button([icon("camera"), words], () => this.#shoot(), kind);
    const question = isFull
      ? t("This page is full. Does the game go on, on another?")
      : t("Is there another page, or the opponent’s sheet? A second copy settles most doubts.");
    return html`<ul class="photos">
        ${repeat(
          files,
          (/** @type {Photo} */ photo) => photo,
          (/** @type {Photo} */ photo, /** @type {number} */ at) => this.#row(photo, at),
        )}
      </ul>
      ${preparing()} ${ofSheets ? html`<p>${question}</p>` : nothing}
      <div class="row">
        ${ofSheets ? [more(t("Next page"), isFull && !hasFlaws ? "primary" : ""), more(t("Opponent’s sheet"))] : more(t("Another photo"))}
      </div>
      <div class="row end">
        ${button(tAs("photos", "Done"), () => this.#dialog.close(), isFull || hasFlaws ? "" : "primary")}
      </div>
      <p class="muted small">${whereItIsRead()}</p>`;
  }
}

/** Goes on with the photos that the last visit left. @param {Arrival} arrival */
export const resumeShoot = (arrival) => new Shoot(arrival);

/** @param {Arrival["options"]} [options] as for `take` */
export function cameraButton(options = {}) {
  /** @param {File} file */
  const start = (file) =>
    new Shoot({ files: [], options: { ...options, isOnlyCopy: true, isBeingTaken: true } }).add(file);
  return button([icon("camera"), t("Take a photo")], () => openCamera(start), "touch-only");
}
