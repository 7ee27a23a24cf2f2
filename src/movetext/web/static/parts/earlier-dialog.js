// Earlier work, to open again or to delete.

import { earlier, earlierState } from "../work/earlier.js";
import { works } from "../work/works.js";
import { button, iconButton } from "./controls.js";
import { otherAddresses } from "./desktop.js";
import { go, html, redraw, repeat } from "./dom.js";
import { icon } from "./icons.js";
import { locale, t } from "./language.js";
import { ask, dialog, toast } from "./notices.js";
import { workFileButtons } from "./work-file.js";

const timeOf = (time) =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

const reworded = new Map();
const titleOf = (entry) => reworded.get(entry) || entry.title;

/** A stored title is in the language of its day. A text's title is the user's own words, and its state may be large. */
async function reword() {
  for (const entry of earlier.filter((one) => one.view !== "read" && !reworded.has(one))) {
    const [work, state] = [works[entry.view], await earlierState(entry.id)];
    reworded.set(entry, state && work.titleOf(work.fresh(state)));
  }
  redraw();
}

async function reopen({ id, view }) {
  const state = await earlierState(id);
  if (!state) return toast(t("The browser no longer has that work."), { kind: "error" });
  works[view].open(state);
  go(view);
}

async function remove(entries) {
  const warning =
    entries.length > 1
      ? t("All earlier work cannot be brought back afterwards.")
      : t("“{title}” cannot be brought back afterwards.", { title: titleOf(entries[0]) });
  const answers = [
    ["yes", t("Delete")],
    ["", t("Keep it"), "primary"],
  ];
  if (await ask(t("Delete for good?"), warning, answers))
    for (const { id, view } of entries) works[view].forget(id);
}

export function earlierDialog() {
  const row = (entry, close) =>
    html`<li class="row joined">
      <button type="button" @click=${() => (close(), reopen(entry))}>
        ${icon(entry.view)}<span class="who">${titleOf(entry)}<small>${timeOf(entry.time)}</small></span>
      </button>
      ${iconButton("erase", t("Delete"), () => remove([entry]))}
    </li>`;
  dialog(
    t("Earlier work"),
    (close) =>
      html`<p class="muted">
          ${t("Whatever is cleared, closed or replaced stays here, in this browser, until you delete it.")}
        </p>
        ${otherAddresses()}
        ${
          earlier.length
            ? html`<ul class="game-rows earlier" aria-label=${t("Earlier work")}>
                  ${repeat(
                    earlier,
                    ({ id }) => id,
                    (entry) => row(entry, close),
                  )}
                </ul>
                <div class="row end">${button(t("Delete all"), () => remove(earlier), "quiet")}</div>`
            : html`<p>${t("There is none yet.")}</p>`
        }
        <p class="muted small">${t("One file takes all your work, with its photos, to another browser or device.")}</p>
        ${workFileButtons()}`,
    "wide",
  );
  reword();
}
