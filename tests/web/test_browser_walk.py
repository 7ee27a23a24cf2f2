"""Seeded random walks of edits, reloads and failed requests, against a model of what the user has done."""

import os
from contextlib import nullcontext
from random import Random

import pytest
from playwright.sync_api import expect

from web.reviewer import TWO_DOUBTS, card, press, repair, wait
from web.user import (
    box,
    click,
    downloaded_games,
    paste,
    pick_game,
    reload,
    reopen,
    select_in_box,
    server_down,
    stored,
    tag,
)

SEEDS = range(int(os.environ.get("MOVETEXT_WALKS", 1)))
STEPS = 30


class History:
    def __init__(self, state):
        self.past, self.state, self.future, self.named = [], state, [], None

    def change(self, state, named=None):
        self.named = named
        self.past, self.state, self.future = [*self.past, self.state], state, []

    def step(self, key):
        source, target = (self.past, self.future) if key == "Control+z" else (self.future, self.past)
        if source:
            target.append(self.state)
            self.state = source.pop()


def text_of(game):
    """The games differ only near their ends, which is the hardest case."""
    return f"1. e4 e5 2. Nf3 Nc6 3. {game} 1-0\n\n"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_through_read_never_loses_or_moves_a_name(page, seed):
    random = Random(seed)
    unused = [
        f"{white} {black}"
        for white in ("a3", "a4", "b3", "c3", "d3", "g3", "h3", "h4")
        for black in ("a6", "b6", "d6", "g6", "h6", "a5")
    ]
    random.shuffle(unused)
    box(page).fill("".join(map(text_of, first := [unused.pop() for _ in range(3)])))
    model = History(tuple((game, "?") for game in first))
    for step in range(STEPS):
        games = list(model.state)
        at = random.randrange(len(games))
        game, name = games[at]
        action = random.choice(
            [
                "name",
                "name",
                "insert",
                "delete",
                "move",
                "correct",
                "undo",
                "undo",
                "redo",
                "replace",
                "reload",
            ]
        )
        if action == "name" and model.named == game:
            continue  # it would join the last step or not, as the time has it
        expect(page.locator(".game-list li")).to_have_count(len(games))
        if action == "name":
            pick_game(page, at + 1)
        with server_down(page) if action != "reload" and random.random() < 0.35 else nullcontext():
            if action == "name":
                tag(page, "White").fill(name := f"Player {step}")
                model.change((*games[:at], (game, name), *games[at + 1 :]), game)
            elif action == "insert":
                select_in_box(page, text_of(game), at_start=True)
                paste(page, text_of(new := unused.pop()))
                model.change((*games[:at], (new, "?"), *games[at:]))
            elif action in ("delete", "move") and len(games) > 2:
                select_in_box(page, text_of(game))
                page.keyboard.press("Control+x")
                model.change(rest := (*games[:at], *games[at + 1 :]))
                if action == "move":
                    page.keyboard.press("Control+Home")
                    page.keyboard.press("Control+v")
                    model.change(((game, name), *rest))
            elif action == "correct":
                select_in_box(page, game)
                paste(page, new := unused.pop())
                model.change((*games[:at], (new, name), *games[at + 1 :]))
            elif action in ("undo", "redo") and (model.past or action == "redo"):
                page.keyboard.press(key := "Control+z" if action == "undo" else "Control+y")
                model.step(key)
            elif action == "replace":
                click(page, "Clear")
                page.keyboard.press("Control+z")
                click(page, "Clear")
                reopen(page, "1. e4")
                model = History(model.state)
            elif action == "reload":
                reload(page)
            expect(box(page)).to_have_value("".join(text_of(game) for game, _ in model.state))
        found = tuple((" ".join(game.san()[4:]), game.tags["White"]) for game in downloaded_games(page))
        assert found == model.state, (step, action)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_through_a_review_never_loses_or_moves_a_decision(page, seed):
    random = Random(seed)
    repair(page, "\n\n".join(f'[Event "{number}"]\n\n{TWO_DOUBTS} *' for number in range(3)))
    model = History({})
    for step in range(STEPS):
        number, ply = random.randrange(3), random.choice((19, 20))
        action = random.choice(["decide", "decide", "name", "undo", "redo", "reload"])
        if action == "name" and model.named == number:
            continue
        if action in ("decide", "name"):
            page.get_by_role("group", name="Games").get_by_role("button").nth(number).click()
            wait(page)
            page.locator(".desk .move").nth(ply - 1).click()
        before = stored(page)
        with server_down(page) if (down := action != "reload" and random.random() < 0.35) else nullcontext():
            if action == "decide":
                card(page).get_by_label("Another move").fill(
                    move := f"R{random.choice('af')}d{'1' if ply == 19 else '8'}"
                )
                press(page, "Enter")
                if not down:
                    model.change(model.state | {(number, ply): move})
            elif action == "name":
                tag(page, "White").fill(name := f"Player {step}")
                model.change(model.state | {(number, "White"): name}, number)
            elif action == "redo" or (action == "undo" and model.past):
                card(page).focus()
                press(page, key := "Control+z" if action == "undo" else "Control+y")
                # With the server down a step is taken only if its answers are at hand; else nothing may change.
                if not (down and stored(page) == before):
                    model.step(key)
            if action == "decide" and down:
                assert stored(page) == before
        if action == "reload":
            reload(page)
        for number, game in enumerate(downloaded_games(page)):
            found = {"White": game.tags["White"], 19: game.san()[18], 20: game.san()[19]}
            wanted = {what: value for (owner, what), value in model.state.items() if owner == number}
            assert found == found | {"White": "?"} | wanted, (step, action)
            assert (game.status == "ok") == ({19, 20} <= wanted.keys()), (step, action)
