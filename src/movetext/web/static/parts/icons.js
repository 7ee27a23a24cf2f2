// The icons, each one path on a grid of 24.

import { html } from "./dom.js";

const ICONS = {
  read: "M5 4h14v16H5zM9 9h6M9 13h6M9 17h3",
  review: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM21 21l-5-5M8 11l2.200 2.200L14 9",
  board: "M4 4h16v16H4zM12 4v16M4 12h16M4 8l4-4M4 12l8-8M8 12l4-4M12 16l4-4M12 20l8-8M16 20l4-4",
  fetch: "M7 17a4.500 4.500 0 0 1-.5-9 6 6 0 0 1 11.500 1 4 4 0 0 1-1 8M12 12v9M9 18l3 3 3-3",
  practice: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  sheets: "M7 9V3h10v6M7 17H4V9h16v8h-3M7 14h10v7H7z",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  first: "M7 6v12M17 6l-6 6 6 6",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  check: "M5 13l4.500 4.500L19 7",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h3",
  earlier: "M4 12a8 8 0 1 0 2.500-5.800L4 8.500M4 4v4.500h4.500M12 8v4.500l3 1.500",
  book: "M12 6c-2-1.500-5-2-9-2v14c4 0 7 .5 9 2 2-1.500 5-2 9-2V4c-4 0-7 .5-9 2zM12 6v14",
  zoom: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM21 21l-5-5M8 11h6M11 8v6",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
  power: "M12 3v9M7 6.500a8 8 0 1 0 10 0",
  plus: "M12 5v14M5 12h14",
  away: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
  move: "M6 3l13 9-6 1.500L10 20z",
  erase: "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13",
};

export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
