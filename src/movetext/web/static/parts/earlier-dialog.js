// Earlier work, to open again or to delete.

import { earlier, earlierState } from "../work/earlier.js";
import { works } from "../work/works.js";
import { button, iconButton } from "./controls.js";
import { otherAddresses } from "./desktop.js";
import { go, html, repeat } from "./dom.js";
import { icon } from "./icons.js";
import { ask, dialog, toast } from "./notices.js";

const timeOf = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

async function reopen({ id, view }) {
  const state = await earlierState(id);
  if (!state) return toast("The browser no longer has that work.", { kind: "error" });
  works[view].open(state);
  go(view);
}

async function remove(entries) {
  const what = entries.length > 1 ? "All earlier work" : `“${entries[0].title}”`;
  const answers = [
    ["yes", "Delete"],
    ["", "Keep it", "primary"],
  ];
  if (await ask("Delete for good?", `${what} cannot be brought back afterwards.`, answers))
    for (const { id, view } of entries) works[view].forget(id);
}

export function earlierDialog() {
  const row = (entry, close) =>
    html`<li class="row joined">
      <button type="button" @click=${() => (close(), reopen(entry))}>
        ${icon(entry.view)}<span class="who">${entry.title}<small>${timeOf(entry.time)}</small></span>
      </button>
      ${iconButton("erase", "Delete", () => remove([entry]))}
    </li>`;
  dialog(
    "Earlier work",
    (close) =>
      html`<p class="muted">
          Whatever is cleared, closed or replaced stays here, in this browser, until you delete it.
        </p>
        ${otherAddresses()}
        ${
          earlier.length
            ? html`<ul class="game-rows earlier" aria-label="Earlier work">
                  ${repeat(
                    earlier,
                    ({ id }) => id,
                    (entry) => row(entry, close),
                  )}
                </ul>
                <div class="row end">${button("Delete all", () => remove(earlier), "quiet")}</div>`
            : html`<p>There is none yet.</p>`
        }`,
    "wide",
  );
}
