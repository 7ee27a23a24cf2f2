// One worker, as the page sees it.

import { redraw } from "../parts/dom.js";
import { keepReading } from "./readings.js";

/** @typedef {import("./job.js").Job} Job */

// Work that is cancelled stops at its next look at its ticket. This is for work that never looks.
const [PATIENCE, PATIENCE_WITH_PICTURES] = [4000, 20_000];
const LONGEST_QUICK_JOB = 2000;

export class Runner {
  /** @type {Job | null} */
  job = null;
  started = false;
  /** It has read pictures, and holds what came of them. */
  hasPictures = false;
  /** @type {{part: string, share: number} | null} */
  loading = { part: "movetext", share: 0 };
  idleSince = 0;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #stopped = false;
  #takenAt = 0;
  #isOlderThanTheCopy = !navigator.serviceWorker?.controller;
  /** @type {() => void} */
  #onFree;
  /** @type {(runner: Runner, failure: string) => void} */
  #onLost;

  /** @param {() => void} onFree @param {(runner: Runner, failure: string) => void} onLost */
  constructor(onFree, onLost) {
    [this.#onFree, this.#onLost] = [onFree, onLost];
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#lose(this.started ? "died" : event instanceof ErrorEvent ? "unfit" : "unreachable");
    };
  }

  get isFree() {
    return this.started && !this.job;
  }

  /** Text that was cancelled will soon make room, and a second worker for it would double its memory. */
  get isLongBusy() {
    if (!this.job || (this.job.cancelled && !this.hasPictures)) return false;
    return this.job.lane !== "quick" || performance.now() > this.#takenAt + LONGEST_QUICK_JOB;
  }

  /** @param {Job} job */
  take(job) {
    this.#takenAt = performance.now();
    this.job = job;
    this.hasPictures ||= job.lane === "pictures";
    job.onCancel = () =>
      setTimeout(
        () => this.job === job && this.#lose("stuck"),
        this.hasPictures ? PATIENCE_WITH_PICTURES : PATIENCE,
      );
    this.#worker.postMessage(job.order);
  }

  stop() {
    this.#stopped = true;
    this.#worker.terminate();
  }

  /** @param {string} failure */
  #lose(failure) {
    if (this.#stopped) return;
    this.stop();
    this.#onLost(this, failure);
  }

  /** @param {import("./worker.js").News} news */
  #hear({ lock, loading, line, reading, answer, free, failure }) {
    // A worker that the browser ends says nothing, but lets go of its lock.
    if (lock) navigator.locks.request(lock, () => this.#lose("died"));
    if (line) this.job?.addLine(line);
    if (reading) keepReading(reading.id, reading.blob);
    if (answer) this.job?.answer(answer);
    if (failure && (failure === "died" || !this.started)) return this.#lose(failure);
    // In Safari it cannot reach what the service worker has kept, but its successor can.
    if (failure === "unreachable" && this.#isOlderThanTheCopy && navigator.serviceWorker?.controller)
      return this.#lose(failure);
    if (failure === "gone") dispatchEvent(new Event("partgone"));
    if (failure) this.job?.fail(failure);
    if (loading) dispatchEvent(new CustomEvent("partloading", { detail: loading.part }));
    if (loading === null) dispatchEvent(new CustomEvent("partloaded", { detail: this.loading?.part }));
    if (loading !== undefined || ((free || failure) && this.loading)) {
      this.loading = loading ?? null;
      redraw();
    }
    if (!free && !failure) return;
    this.job?.end();
    [this.job, this.started, this.idleSince] = [null, true, performance.now()];
    this.#onFree();
  }
}
