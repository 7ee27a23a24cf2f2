"""Which positions of a game make exercises."""

from __future__ import annotations

import re
from typing import NamedTuple

from movetext.record.record import Record
from movetext.record.tree import Node
from movetext.rules import STARTING_FEN, IllegalMoveError
from movetext.rules.epd import split_epd
from movetext.writing.pages.boards import is_marked
from movetext.writing.pages.passages import prose

_GOOD_MOVES = {1, 3}
_PLIES_OF_A_SOLUTION = 15
_LONGEST_TASK = 48


class Task(NamedTuple):
    start: Node
    last: Node | None
    """Where the solution stops, unless it runs to the game's end."""


def _starts(record: Record, nodes: list[Node]) -> list[Node]:
    set_up = record.tags.get("FEN", STARTING_FEN) != STARTING_FEN and not record.root.position().chess960
    marked = [node for node in nodes if is_marked(node) or (set_up and node is record.root)]
    # A diagram of the final position asks nothing, unless it is all that there is.
    if marked := [node for node in marked if node.variations or len(nodes) == 1]:
        return marked
    good = [not _GOOD_MOVES.isdisjoint(node.nags) for node in nodes]
    # Good moves in a row are one combination.
    firsts = [ply for ply in range(1, len(nodes)) if good[ply] and not (ply > 2 and good[ply - 2])]
    if firsts:
        return [nodes[ply - 1] for ply in firsts]
    return nodes[-2:-1] if nodes[-1].position().is_checkmate() else []


def tasks_in(record: Record) -> list[Task]:
    """A set-up position and the marked diagrams; else the moves marked ! or !!; else a final mate."""
    nodes = [record.root, *record.root.mainline()]
    starts = _starts(record, nodes)
    whole = starts == [record.root]
    ends = [len(nodes) if whole else start.ply + _PLIES_OF_A_SOLUTION for start in starts]
    # A solution stops where the next exercise begins.
    ends[:-1] = [min(end, following.ply) for end, following in zip(ends, starts[1:], strict=False)]
    return [
        Task(start, nodes[end] if end < len(nodes) - 1 else None)
        for start, end in zip(starts, ends, strict=True)
    ]


def best_moves(record: Record) -> Node | None:
    """A tree of the moves that an EPD line's `bm` names."""
    root = Node(record.root.position())
    try:
        for move in split_epd(record.source.partition("\n")[0])[1].get("bm", "").split():
            root.add_variation(move)
    except IllegalMoveError:
        return None
    return root if root.variations else None


def stated_task(node: Node) -> str:
    """A short comment before the first move, such as "Mate in two", unless it gives a move away."""
    text = prose(node.comment) if node.parent is None else ""
    return text if len(text) <= _LONGEST_TASK and not re.search(r"[a-h][1-8]|[O0]-[O0]|;$", text) else ""
