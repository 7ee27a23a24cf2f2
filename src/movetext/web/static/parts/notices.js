// Passing messages and dialogs.

import { ApiError, isAnswering } from "./api.js";
import { backEnd, isSite } from "./back-end.js";
import { button, iconButton } from "./controls.js";
import { find, html, nothing, onRedraw, redraw, render, repeat } from "./dom.js";
import { t } from "./language.js";
import { sentence } from "./words.js";

let toasts = [];

function dismiss(which) {
  toasts = toasts.filter((one) => !which(one));
  redraw();
}

/** An error or a warning stays until it is closed, or `lasts()` is false. `action` is [label, function]. */
export function toast(message, { kind = "info", action, lasts = () => true, stays } = {}) {
  const added = { message, kind, action, lasts, stays };
  dismiss((old) => old.kind === "info" || old.message === message);
  toasts.push(added);
  if (kind === "info") setTimeout(() => dismiss((one) => one === added), action ? 8000 : 3000);
}

export const offer = (message, label, act, kind = "offer") => toast(message, { kind, action: [label, act] });

/** The same for the only way to something: new work does not clear it away. */
export const insist = (message, label, act, kind = "offer", lasts) =>
  toast(message, { kind, action: [label, act], lasts, stays: true });

export const clearToasts = () => dismiss(({ stays }) => !stays);

function toastView(shown) {
  const { message, kind, action } = shown;
  const close = () => dismiss((one) => one === shown);
  return html`<div class="toast ${kind}" role=${kind === "error" ? "alert" : nothing}>
    <span>${message}</span>
    ${action && button(action[0], () => (close(), action[1]()))} ${iconButton("close", t("Dismiss"), close)}
  </div>`;
}

/** What the back end has to load before it can go on, if anything. */
export function preparing(kind = "") {
  const now = backEnd.preparing();
  return now
    ? html`<div class="preparing ${kind}">
        <span>${now.text}</span><progress aria-label=${now.text} value=${now.share % 1 ? now.share : nothing}></progress>
      </div>`
    : nothing;
}

onRedraw(() => {
  toasts = toasts.filter(({ lasts }) => lasts());
  render(
    [repeat(toasts, (one) => one, toastView), find("dialog[open].shows-preparing") ? nothing : preparing("toast")],
    find(".toasts"),
  );
});

/** Say what the last step of some work did, and offer to undo it for as long as it is the last. */
export function offerUndo(work, message, kind = "info") {
  const before = work.beside(-1);
  const undo = () => dispatchEvent(new CustomEvent("undo", { detail: work.view }));
  toast(message, { kind, action: [t("Undo"), undo], lasts: () => work.beside(-1) === before });
}

/** Say something to screen readers only. */
export function announce(message) {
  document.getElementById("announcer").textContent = message;
}

/** What to tell the user about a call that failed. Any other error goes on its way. */
export function messageOf(error) {
  if (!(error instanceof ApiError)) throw error;
  return sentence(error.message);
}

export const showError = (error) =>
  toast(messageOf(error), {
    kind: "error",
    lasts: () => !(error.unanswered && isAnswering()),
    action: error.limit && isSite && [t("Get the download"), () => dispatchEvent(new Event("downloadwanted"))],
  });

// The last resort for a promise that nobody caught.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof ApiError) showError(reason);
  else if (reason?.name !== "AbortError")
    return toast(t("The app met a fault of its own: {reason}", { reason }), { kind: "error" });
  event.preventDefault();
});
addEventListener("unsaved", (event) => toast(event.detail, { kind: "error" }));

/** `content(close)` is drawn anew at each redraw. */
export function dialog(title, content, kind = "") {
  const element = Object.assign(document.createElement("dialog"), { ariaLabel: title, className: kind });
  const close = (value) => element.close(value);
  const paint = () =>
    render(
      html`<header>
          <h2>${title}</h2>
          ${iconButton("close", t("Close"), close)}
        </header>
        ${content(close)}`,
      element,
    );
  const stop = onRedraw(paint);
  element.addEventListener("close", () => (stop(), element.remove()));
  paint();
  document.body.appendChild(element).showModal();
  return element;
}

/** A toast would stand behind the dialog. */
export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** `answers` is a list of [value, label, class]; the last gets the focus. Closing the dialog gives "". */
export function ask(title, question, answers) {
  const element = dialog(
    title,
    (close) =>
      html`<p>${question}</p>
        <div class="row end">
          ${answers.map(([value, label, kind]) => button(label, () => close(value), kind))}
        </div>`,
  );
  element.querySelector(".end > :last-child").focus();
  return new Promise((resolve) => element.addEventListener("close", () => resolve(element.returnValue)));
}

/** Run `work(say, signal)`. If it takes a moment, show what it says, and a button that cancels it. */
export async function busy(title, work) {
  const controller = new AbortController();
  let [line, element] = ["", null];
  const timer = setTimeout(() => {
    element = dialog(
      title,
      (close) =>
        html`<progress aria-label=${title}></progress>
          <p class="muted" role="status">${line}</p>
          ${preparing()}
          <div class="row end">${button(t("Cancel"), close)}</div>`,
      "shows-preparing",
    );
    element.addEventListener("close", () => controller.abort());
  }, 250);
  try {
    return await work((text) => ((line = text), redraw()), controller.signal);
  } finally {
    clearTimeout(timer);
    element?.close();
  }
}

export const problemList = (problems, label = t("Problems")) =>
  problems.length
    ? html`<ul class="problems" aria-label=${label}>
        ${problems.map(({ severity, message, remedy }) => html`<li class=${severity}><p>${sentence(message)} ${remedy}</p></li>`)}
      </ul>`
    : nothing;
