// One page of the book beside what was read from it.

import { rectangle, wholePage } from "../../desk/record-pane.js";
import { PIECES } from "../../parts/board.js";
import { iconButton, select } from "../../parts/controls.js";
import { classes, guard, html, nothing, redraw, svg, when } from "../../parts/dom.js";
import { t, tCount } from "../../parts/language.js";
import { cellOf, piecesOf } from "../../parts/placement.js";
import { originals, pictureOf } from "./originals.js";
import { doubtsOf, fenOf } from "./state.js";
import { kindOf, session, titleOf, work } from "./study.js";

let turned = {}; // the leaf that the user has turned to, for as long as the same item is selected

const turnedTo = (at) => (turned = { at, id: work.state.id, current: work.state.current });

function leafIndex(leaves, followed) {
  const holds = turned.id === work.state.id && turned.current === work.state.current && leaves[turned.at];
  return holds
    ? turned.at
    : Math.max(
        0,
        leaves.findIndex(({ items }) => items.some(({ id }) => id === followed)),
      );
}

const pick = (item, at) =>
  session.shown.game && session.exclusively(() => session.select(item.id).then(() => turnedTo(at)));

function turnTo(leaves, at) {
  const [first, ...others] = leaves[at]?.items ?? [];
  if (!leaves[at]) return;
  if (first && session.shown.game && ![first, ...others].some(({ id }) => id === work.state.current))
    return pick(first, at);
  turnedTo(at);
  redraw();
}

export const turn = (leaves, step) => turnTo(leaves, leafIndex(leaves, work.state.current) + step);

function thumbnail(fen) {
  const piece = ([square, letter]) => {
    const [x, y] = cellOf(square, false);
    return svg`<use href="${PIECES}#${letter < "a" ? "w" : "b"}${letter.toLowerCase()}" x=${40 * x} y=${40 * y} />`;
  };
  return html`<svg class="thumbnail" viewBox="0 0 320 320" aria-hidden="true">
    ${Object.entries(piecesOf(fen)).map(piece)}
  </svg>`;
}

function itemButton(item, leaf, at) {
  const printed = item.diagrams.find(({ page }) => page === leaf.number) ?? item.diagrams[0];
  const fen = item.moves && printed ? printed.fen : fenOf(item);
  return html`<li>
    <button type="button" aria-current=${item.id === work.state.current} @click=${() => pick(item, at)}>
      ${guard([fen], () => thumbnail(fen))}
      <span class="who"
        >${titleOf(item)}<small>${kindOf(item)}</small>
        ${when(doubtsOf(item), () => html`<span class="chip doubtful">${tCount(doubtsOf(item), "{count} doubt", "{count} doubts")}</span>`)}
      </span>
    </button>
  </li>`;
}

/** The page's picture with a frame round each diagram and each game's first move; or else the selected item's text. */
function print(leaf, at) {
  if (!leaf.print)
    return html`${originals(session.selected?.diagrams ?? [])}
      <pre>${session.shown.game?.excerpt || (session.selected ? "" : t("The text of a game shows here."))}</pre>`;
  const picture = pictureOf(leaf.print);
  const frames = (item) =>
    [item.place, ...item.diagrams]
      .filter(({ page, box }) => box && page === leaf.number)
      .map(({ box }) =>
        rectangle(
          box,
          classes("cell found", doubtsOf(item) && "open", item.id === work.state.current && "current"),
          () => pick(item, at),
        ),
      );
  return picture
    ? wholePage({ ...picture, name: leaf.name }, leaf.items.flatMap(frames))
    : html`<progress aria-label=${t("Loading the page")}></progress>`;
}

/** It opens at the item with the id `followed`. `detail(leaf)` gives what stands beside the list, and `adder(leaf)` its end. */
export function spread(leaves, followed, detail, adder = () => nothing) {
  const at = leafIndex(leaves, followed);
  const leaf = leaves[at];
  if (!leaf) return nothing;
  const label = ({ name, items }) =>
    [name, items.length && tCount(items.length, "{count} found", "{count} found"), items.some(doubtsOf) && t("in doubt")]
      .filter(Boolean)
      .join(" · ");
  return html`<div class="spread">
    <section class="card record-card" aria-label=${t("The print")}>
      <header class="pager">
        ${iconButton("previous", t("Previous page (PageUp)"), () => turnTo(leaves, at - 1), { disabled: !at })}
        ${select(
          leaves.map((one, index) => [String(index), label(one)]),
          String(at),
          (index) => turnTo(leaves, Number(index)),
          { label: t("Turn to") },
        )}
        ${iconButton("next", t("Next page (PageDown)"), () => turnTo(leaves, at + 1), { disabled: at === leaves.length - 1 })}
      </header>
      <div class="record-pane" tabindex="0">${print(leaf, at)}</div>
    </section>
    <ul class="game-rows items" aria-label=${t("On this page")}>
      ${leaf.items.length ? leaf.items.map((item) => itemButton(item, leaf, at)) : html`<li class="muted">${session.shown.game ? t("No game or diagram on this page.") : t("No game or diagram on this page yet.")}</li>`}
      ${adder(leaf)}
    </ul>
    ${detail(leaf)}
  </div>`;
}
