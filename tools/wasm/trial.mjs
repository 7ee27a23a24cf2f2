// Starts the parts in Node.js: checks their symbols, imports every library, and writes the JSON that the pages read.
//
// usage: node trial.mjs PYODIDE OUTPUT ZIP...

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, output, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const python = await loadPyodide({ indexURL: `${folder}/` });
const extractDir = python._api.sitePackages;
for (const archive of archives) python.unpackArchive(new Uint8Array(readFileSync(archive)), "zip", { extractDir });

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
  return [...new Set(WebAssembly.Module.imports(module).map(({ name }) => name))].filter((name) => !isKnown(name));
}

/** @type {string[]} */
const modules = python.runPython(`__import__("glob").glob("${extractDir}/**/*.so", recursive=True)`).toJs();
const faults = modules.flatMap((file) => missingSymbols(file).map((name) => `${file.split("/").at(-1)} lacks ${name}`));
if (faults.length) {
  console.error(faults.join("\n"));
  process.exit(1);
}

python.FS.mkdir("/output");
python.FS.mount(python.FS.filesystems.NODEFS, { root: output }, "/output");
python.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
