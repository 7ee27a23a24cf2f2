// Passing messages and dialogs.

import { ApiError } from "./api.js";
import { button, h, iconButton } from "./dom.js";
import { sentence } from "./words.js";

const toasts = document.querySelector(".toasts");

/** An error or a warning stays until it is closed. `action` is [label, function]. */
export function toast(message, { kind = "info", action } = {}) {
  for (const old of [...toasts.children])
    if (old.matches(".info") || old.firstChild.textContent === message) old.remove();
  const element = h(
    "div",
    { class: ["toast", kind], role: kind === "error" && "alert" },
    h("span", {}, message),
    action && button(action[0], () => (element.remove(), action[1]())),
    iconButton("close", "Dismiss", () => element.remove()),
  );
  toasts.append(element);
  if (kind === "info") setTimeout(() => element.remove(), action ? 8000 : 3000);
}

export const clearToasts = () => toasts.replaceChildren();

/** Say something to screen readers only. */
export function announce(message) {
  document.getElementById("announcer").textContent = message;
}

/** What to tell the user about a call that failed. Any other error goes on its way. */
export function messageOf(error) {
  if (!(error instanceof ApiError)) throw error;
  return sentence(error.message);
}

/** The last resort for a promise that nobody caught. */
export function report(event) {
  const expected = event.reason instanceof ApiError;
  if (expected || event.reason?.name === "AbortError") event.preventDefault();
  if (event.reason?.name === "AbortError") return;
  toast(expected ? messageOf(event.reason) : `The app met a fault of its own: ${event.reason}`, {
    kind: "error",
  });
}

export function dialog(title, ...content) {
  const element = h(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    h(
      "header",
      {},
      h("h2", {}, title),
      iconButton("close", "Close", () => element.close()),
    ),
    content,
  );
  document.body.append(element);
  element.showModal();
  return element;
}

/** `answers` is a list of [value, label, class]; the last gets the focus. Closing the dialog gives "". */
export function ask(title, question, answers) {
  const buttons = answers.map(([value, label, kind]) =>
    button(label, () => element.close(value), { class: kind }),
  );
  const element = dialog(title, question, h("div", { class: "row end" }, buttons));
  buttons.at(-1).focus();
  return new Promise((resolve) => element.addEventListener("close", () => resolve(element.returnValue)));
}

/** Run `work(say, signal)`. If it takes a moment, show what it says, and a button that cancels it. */
export async function busy(title, work) {
  const controller = new AbortController();
  const line = h("p", { class: "muted", role: "status" });
  let element;
  const timer = setTimeout(() => {
    const cancel = button("Cancel", () => element.close());
    element = dialog(
      title,
      h("progress", { "aria-label": title }),
      line,
      h("div", { class: "row end" }, cancel),
    );
    element.addEventListener("close", () => controller.abort());
  }, 250);
  try {
    return await work((text) => (line.textContent = text), controller.signal);
  } finally {
    clearTimeout(timer);
    element?.close();
  }
}
