// The choice of the app's language. Words are looked up as the page loads, so a change loads it again.

import { catalogue } from "./api.js";
import { iconButton } from "./controls.js";
import { html, nothing } from "./dom.js";
import { chooseLanguage, chosenLanguage, languageName, t } from "./language.js";
import { dialog, toast } from "./notices.js";
import { mayReload, reload } from "./reloading.js";

/** @param {string} code */
async function changeTo(code) {
  if (code === chosenLanguage) return;
  const warning = t(
    "This browser has not saved your work, and a change of language would lose it. Download it first.",
  );
  if (!(await mayReload(t("Change the language?"), warning, t("Change it anyway")))) return;
  try {
    chooseLanguage(code);
  } catch {
    return toast(t("This browser does not let movetext save the language."), { kind: "error" });
  }
  reload();
}

/** @param {() => void} close */
function content(close) {
  /** @param {string} code @param {string} name */
  const choice = (code, name) =>
    html`<button
      type="button"
      lang=${code || nothing}
      aria-pressed=${code === chosenLanguage}
      @click=${() => {
        close();
        changeTo(code);
      }}
    >
      ${name}
    </button>`;
  /** @type {string[]} */
  const codes = catalogue.app_languages;
  return html`<div class="fields">${codes.map((code) => choice(code, languageName(code, code)))}</div>
    ${choice("", t("As the browser"))}
    <p class="muted small">${t("The letters of the pieces are chosen under “Notation”.")}</p>`;
}

export function languageButton() {
  const title = t("The app’s language");
  return iconButton("globe", title, () => dialog(title, content));
}
