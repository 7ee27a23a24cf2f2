// The controls that every view uses.

import { html, live, nothing } from "./dom.js";
import { icon } from "./icons.js";
import { t, tAs } from "./language.js";

export const button = (content, onClick, kind = "", { disabled, label } = {}) =>
  html`<button
    type="button"
    class=${kind}
    ?disabled=${disabled}
    aria-label=${label ?? nothing}
    @click=${() => onClick()}
  >
    ${content}
  </button>`;

export const iconButton = (name, label, onClick, { kind = "quiet square", disabled } = {}) =>
  html`<button
    type="button"
    class=${kind}
    aria-label=${label}
    title=${label}
    ?disabled=${disabled}
    @click=${() => onClick()}
  >
    ${icon(name)}
  </button>`;

export const pill = (content, pressed, onClick, title) =>
  html`<button
    type="button"
    class="pill"
    aria-pressed=${pressed}
    title=${title ?? nothing}
    @click=${() => onClick()}
  >
    ${content}
  </button>`;

export const field = (label, control, kind = "") =>
  html`<label class="field ${kind}"><span>${label}</span>${control}</label>`;

export const key = (name) => html`<kbd aria-hidden="true">${name === "Enter" ? tAs("key", "Enter") : name}</kbd>`;

/** `choices` is a list of [value, label]. It always shows `value`, even if a change is refused. */
export const select = (choices, value, onChange, { disabled, label } = {}) =>
  html`<select
    ?disabled=${disabled}
    aria-label=${label ?? nothing}
    @change=${(event) => onChange(event.target.value)}
  >
    ${choices.map(([choice, name]) => html`<option value=${choice} .selected=${live(choice === value)}>${name}</option>`)}
  </select>`;

/** `literal` is for notation, which no keyboard may correct. */
export function input(value, onInput, options = {}) {
  const { kind, type, name, label, placeholder, min, max, required, readonly, literal } = options;
  const off = literal ? "off" : nothing;
  return html`<input
    class=${kind ?? nothing}
    type=${type ?? "text"}
    name=${name ?? nothing}
    aria-label=${label ?? nothing}
    placeholder=${placeholder ?? nothing}
    min=${min ?? nothing}
    max=${max ?? nothing}
    ?required=${required}
    ?readonly=${readonly}
    autocomplete="off"
    autocapitalize=${off}
    autocorrect=${off}
    spellcheck="false"
    .value=${live(value)}
    @input=${(event) => onInput(event.target.value)}
  />`;
}

export const submitting = (action) => (event) => {
  event.preventDefault();
  action();
};

/** Ask for files. `settings` holds attributes of the file input. */
export function chooseFiles(onFiles, settings = { multiple: "" }) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  for (const [name, value] of Object.entries(settings)) chooser.setAttribute(name, value);
  chooser.oncancel = () => chooser.remove();
  chooser.onchange = () => {
    chooser.remove();
    if (chooser.files.length) onFiles([...chooser.files]);
  };
  document.body.appendChild(chooser).click();
}
