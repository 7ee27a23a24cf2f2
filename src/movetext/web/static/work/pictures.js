// Pictures that the server has made, kept as files so that an edit does not write them again.

import { nothing, redraw } from "../parts/dom.js";
import { blobOf, newFile } from "./store.js";

const addresses = new Map();

export function pictureFile(dataUrl) {
  const bytes = Uint8Array.from(atob(dataUrl.split(",")[1]), (sign) => sign.charCodeAt(0));
  return newFile("diagram.png", new Blob([bytes], { type: "image/png" }));
}

/** For an attribute. It is left out until the picture is at hand. */
export function addressOf(file) {
  if (!addresses.has(file.stored)) {
    addresses.set(file.stored, nothing);
    blobOf(file).then((blob) => blob && (addresses.set(file.stored, URL.createObjectURL(blob)), redraw()));
  }
  return addresses.get(file.stored);
}
