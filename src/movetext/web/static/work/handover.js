// What is not saved, but is to outlast the reload that changes the language or the version.

/** Gives what the page before this one handed over, if anything. @param {string} name @param {() => unknown} current */
export function handedOver(name, current) {
  const key = `handover:${name}`;
  addEventListener("reloading", () => sessionStorage.setItem(key, JSON.stringify(current())));
  try {
    const text = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    return text && JSON.parse(text);
  } catch {
    return null; // a browser that blocks storage throws
  }
}
