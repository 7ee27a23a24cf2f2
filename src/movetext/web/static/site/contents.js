// What tools/site has built. A part is a library or a model, in pieces that are named by their content.

/**
 * @typedef {{size: number, pieces: string[], modules: string[]}} Part `modules` are what Python imports from it
 * @typedef {object} Contents
 * @property {Record<string, Part>} parts
 * @property {string} baseUrl stands in for Lichess and Chess.com, if it is not empty
 * @property {string} download where the program for computers is, if that is known
 */

/** @type {Contents} */
export const contents = (await import(new URL("built.js", import.meta.url).href)).default;

/** The folder that holds index.html. */
export const root = new URL("../../", import.meta.url);

/** @param {string} name */
export const partNamed = (name) => /** @type {Part} */ (contents.parts[name]);
