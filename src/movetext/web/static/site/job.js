// A request on its way to a worker, and its answer as `fetch` would give it.

import { t } from "../parts/language.js";

/** @typedef {"pictures" | "network" | "quick"} Lane */

/** @param {string} failure */
export function errorOf(failure) {
  if (failure === "gone")
    return {
      error: t("this site has a newer movetext, so update, or reload the page. Your work is kept"),
      again: true,
    };
  if (failure === "unreachable")
    return {
      error: t("a part of movetext could not be downloaded. Go online once, and it stays on this device"),
      again: true,
    };
  if (failure === "unfit")
    return { error: t("movetext cannot run in this browser, which may be too old"), limit: true };
  return {
    error: t("movetext stopped, perhaps for lack of memory, and has started again. Your work is kept"),
    again: true,
    cutOff: true,
    limit: true,
  };
}

export class Job {
  queuedAt = performance.now();
  /** Whether it may be begun again: nothing has come of it that would then be there twice. */
  repeatable;
  cancelled = false;
  onCancel = () => {};
  /** @type {Promise<Response>} */
  response;
  /** @type {(response: Response) => void} */
  #resolve = () => {};
  /** @type {(reason: unknown) => void} */
  reject = () => {};
  /** @type {ReadableStreamDefaultController<Uint8Array> | undefined} */
  #lines;

  /** @param {Omit<import("./worker.js").Order, "ticket">} order @param {Lane} lane @param {AbortSignal | null} [signal] */
  constructor(order, lane, signal) {
    this.lane = lane;
    this.repeatable = order.path !== "push";
    this.order = { ...order, ticket: lane === "quick" ? "" : URL.createObjectURL(new Blob(["valid"])) };
    this.response = new Promise((resolve, reject) => {
      [this.#resolve, this.reject] = [resolve, reject];
    });
    signal?.addEventListener("abort", () => this.#cancel(signal.reason));
  }

  /** @param {unknown} reason */
  #cancel(reason) {
    this.cancelled = true;
    this.reject(reason);
    this.#lines?.error(reason);
    this.#lines = undefined;
    URL.revokeObjectURL(this.order.ticket);
    this.onCancel();
  }

  /** @param {string} line */
  addLine(line) {
    if (this.cancelled) return;
    this.repeatable &&= Object.keys(JSON.parse(line).progress ?? {}).every((name) => name === "text");
    /** @param {ReadableStreamDefaultController<Uint8Array>} lines */
    const start = (lines) => {
      this.#lines = lines;
    };
    if (!this.#lines) this.#resolve(new Response(new ReadableStream({ start })));
    this.#lines?.enqueue(new TextEncoder().encode(line));
  }

  /** @param {NonNullable<import("./worker.js").News["answer"]>} answer */
  answer({ status, headers, body }) {
    this.#resolve(new Response(body, { status, headers }));
  }

  /** @param {string} failure */
  fail(failure) {
    const record = JSON.stringify(errorOf(failure));
    if (this.#lines) this.addLine(`${record}\n`);
    else this.#resolve(new Response(record, { status: 503 }));
    this.end();
  }

  /** An answer that has not come by now is not going to. */
  end() {
    this.#resolve(new Response(JSON.stringify(errorOf("died")), { status: 503 }));
    this.#lines?.close();
    this.#lines = undefined;
    this.onCancel = () => {};
    URL.revokeObjectURL(this.order.ticket);
  }
}
