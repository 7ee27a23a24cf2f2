// Starts the parts in Node.js: checks their symbols, and runs in_pyodide.py.
//
// usage: node trial.mjs PYODIDE ARCHIVE OUTPUT

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { install } from "../../src/movetext/web/static/site/archive.js";

// Node would print the line of Pyodide's that threw, which is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [folder, archive, output] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const python = await loadPyodide({ indexURL: `${folder}/`, env: { PYTHONHASHSEED: "0" } });
install(python, new Uint8Array(readFileSync(archive)));

// Emscripten's loader gives these to each module by itself.
const FROM_THE_LOADER = /^(__(memory|table)_base|memory|__indirect_function_table|invoke_\w+)$/;

/** A module with such a symbol loads without a word, and ends Python when it is called. @param {string} file */
function missingSymbols(file) {
  const module = new WebAssembly.Module(python.FS.readFile(file));
  const own = new Set(WebAssembly.Module.exports(module).map(({ name }) => name));
  const isKnown = (/** @type {string} */ name) => {
    const symbol = python._module.LDSO.loadedLibsByName.__main__.exports[name];
    return own.has(name) || FROM_THE_LOADER.test(name) || (symbol !== undefined && !symbol.stub);
  };
  return [...new Set(WebAssembly.Module.imports(module).map(({ name }) => name))].filter(
    (name) => !isKnown(name),
  );
}

/** @type {string[]} */
const modules = python
  .runPython(`__import__("glob").glob("${python._api.sitePackages}/**/*.so", recursive=True)`)
  .toJs();
const faults = modules.flatMap((file) =>
  missingSymbols(file).map((name) => `${file.split("/").at(-1)} lacks ${name}`),
);
if (faults.length) throw new Error(faults.join("\n"));

python.FS.mkdir("/output");
python.FS.mount(python.FS.filesystems.NODEFS, { root: output }, "/output");
python.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
