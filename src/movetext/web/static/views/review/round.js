// The games of a round.

import { pill } from "../../parts/controls.js";
import { html } from "../../parts/dom.js";
import { icon } from "../../parts/icons.js";
import { counted, players } from "../../parts/words.js";
import { session, work } from "./input.js";

export function queue(games) {
  const gameButton = ({ id, tags, open, status, warnings }, at) => {
    const count = open + warnings.length;
    const mark = count
      ? html`<b aria-label=${counted(count, "doubt")}>${count}</b>`
      : icon(status === "error" ? "close" : "check");
    return pill(
      html`<span>${players(tags) || `Game ${at + 1}`}</span>${mark}`,
      id === work.state.current,
      () => session.exclusively(() => session.select(id)),
    );
  };
  return html`<div class="queue" role="group" aria-label="Games">${games.map(gameButton)}</div>`;
}
