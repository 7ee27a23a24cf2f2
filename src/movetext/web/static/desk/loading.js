// What a view shows while its games are read, and if they cannot be.

import { ApiError } from "../parts/api.js";
import { html, redraw } from "../parts/dom.js";
import { showError } from "../parts/notices.js";

export const placeholder = (heading, content) =>
  html`<div class="empty">
    <h1>${heading}</h1>
    ${content}
  </div>`;

export class Loading {
  /** The latest progress, while the games are read; else null. */
  news = null;
  fault = null;
  #turn = 0;

  constructor(session) {
    this.session = session;
  }

  /** If games are on the screen, a failure leaves them there. */
  async start() {
    const turn = ++this.#turn;
    const report = (news) => turn === this.#turn && ((this.news = news), redraw());
    this.fault = null;
    report({ text: "Sending the files" });
    try {
      await this.session.load(report);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (this.session.shown.game) showError(error);
      else this.fault = error;
    } finally {
      report(null);
    }
  }

  async step(direction) {
    if (await this.session.step(direction)) await this.start();
  }
}
