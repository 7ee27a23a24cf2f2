// Files and text that are dropped or pasted anywhere on the page.

import { take, takeText } from "./intake.js";

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  for (
    let batch;
    (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;
  ) {
    for (const child of batch) files.push(...(await filesUnder(child)));
  }
  return files.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
}

async function onDrop(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const each = items.map((item) =>
    item.webkitGetAsEntry()?.isDirectory ? filesUnder(item.webkitGetAsEntry()) : item.getAsFile(),
  );
  await take((await Promise.all(each)).flat());
}

export function listenForFiles() {
  const dragging = (event, active) => {
    if (!event.dataTransfer.types.includes("Files")) return false;
    event.preventDefault();
    document.body.classList.toggle("dropping", active);
    return true;
  };
  addEventListener("dragover", (event) => dragging(event, true));
  addEventListener("dragleave", (event) => dragging(event, Boolean(event.relatedTarget)));
  addEventListener("drop", (event) => dragging(event, false) && onDrop(event.dataTransfer));
  addEventListener("paste", (event) => {
    const { files } = event.clipboardData;
    const content = event.clipboardData.getData("text/plain");
    // Word processors offer a picture of the text beside it; file managers offer the name beside the file.
    if (files.length && (!content.trim() || content.includes(files[0].name))) take([...files]);
    else if (content.trim() && !event.target.closest?.("input, textarea, dialog")) takeText(content);
    else return;
    event.preventDefault();
  });
}
