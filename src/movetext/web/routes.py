"""The routes under /api. They are private: they take what the pages in `static` send."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from movetext import Game, PageStyle, Position
from movetext.api.fetch import fetch
from movetext.api.pairings import every_round
from movetext.api.sheet import sheet
from movetext.batch.trees.reshaping import Shape
from movetext.errors import LimitError, UsageError
from movetext.messages import say
from movetext.web.backend import answers, camera, drill, positions, publishing, texts
from movetext.web.backend.decisions import Pins
from movetext.web.backend.display import Display, catalogue
from movetext.web.backend.sources import Group, Operation, Outline, Progress, Reading, Source, Target
from movetext.web.backend.workspace import NO_EDIT, Edit, Workspace
from movetext.web.exchange import Answer, Json, Report, Request, SlowWork, error_answer, json_answer
from movetext.web.fields import Fields

_SECONDS_BETWEEN_REPORTS = 0.25
_PICTURE = re.compile(r"pages/(\w+)/([0-9]{1,9})/([0-9]{1,9})")


def _source(fields: Fields) -> Source:
    source = fields.part("source")
    return Source(
        source.text("kind"),
        source.texts("files"),
        Reading(*map(source.optional_text, Reading._fields)),
        tuple(tuple(pairing.pairs().items()) for pairing in source.parts("pairings")),
        tuple(map(_group, source.parts("groups"))),
        tuple(
            Outline(one.text("file"), one.number("page"), _corners(one)) for one in source.parts("outlines")
        ),
        tuple(map(_operation, source.parts("operations"))),
    )


def _operation(operation: Fields) -> Operation:
    targets = (
        Target(one.text("key"), tuple(_pins(one).items()), one.flag("keeps_rest"), one.optional_text("fen"))
        for one in operation.parts("targets")
    )
    fen, text, name, missed = (
        operation.optional_text(one) or "" for one in ("fen", "text", "name", "missed")
    )
    node, page = operation.optional_number("node") or 0, operation.optional_number("page")
    return Operation(
        operation.text("id"), operation.text("kind"), tuple(targets), node, fen, text, name, page, missed
    )


def _group(group: Fields) -> Group:
    return Group(
        group.texts("sheets"),
        group.text("board") if "board" in group else None,
        group.texts("apart") if "apart" in group else None,
        group.optional_text("players"),
    )


def _corners(outline: Fields) -> tuple[tuple[float, float], ...]:
    if len(corners := outline.parts("corners")) != 4:
        raise UsageError("a grid has four corners")
    return tuple((corner.share("x"), corner.share("y")) for corner in corners)


def _progress(report: Report) -> Progress:
    return lambda text, **more: report({"text": text, **more})


def _pins(fields: Fields) -> Pins:
    pins = fields.mapping("pins")
    if not all(ply.isdecimal() and len(ply) < 7 for ply in pins):
        raise UsageError("pins are numbered by their plies")
    return {int(ply): move for ply, move in pins.items()}


def _edits(fields: Fields) -> dict[str, Edit]:
    edits = fields.part("edits")
    parts = {key: edits.part(key) for key in edits.names()}
    return {key: Edit(_pins(one), one.mapping("tags"), one.flag("keeps_rest")) for key, one in parts.items()}


def _display(fields: Fields) -> Display:
    display = fields.part("display")
    return Display.of(display.optional_text("style"), display.optional_text("lang"))


def _page_style(fields: Fields) -> PageStyle | None:
    if "style" not in fields:
        return None
    style = fields.part("style")
    return PageStyle(
        worksheet=style.flag("worksheet"),
        per_page=style.optional_number("per_page") or PageStyle().per_page,
        paper=style.text("paper"),
        figurines=style.flag("figurines"),
    )


def _shape(fields: Fields) -> Shape:
    shape = fields.part("shape")
    return Shape(
        shape.flag("merge"), shape.optional_number("plies"), shape.flag("stats"), shape.flag("lines")
    )


def _warnings(fields: Fields, warnings: list[str]) -> dict[str, str]:
    """As a header, which has little room."""
    return {"Movetext-Warnings": json.dumps([fields.speaker.words(one)[:300] for one in warnings[:5]])}


def _typed_move(fields: Fields) -> Json:
    position = Position(fields.text("fen"), fields.flag("chess960"))
    display = _display(fields)
    lang = "en" if display.style == "figurine" else display.lang
    return {"uci": answers.typed_uci(position, fields.text("text"), lang)}


def _question(fields: Fields) -> Json:
    return drill.question(fields.optional_text("topic"), fields.number("seed"))


def _mark(fields: Fields) -> Json:
    return drill.mark(
        fields.text("fen"), fields.text("uci"), fields.optional_text("answer"), _display(fields)
    )


class Desktop(NamedTuple):
    """Of a server that has no terminal."""

    ports: list[int]
    usual_port: int
    log: str
    stop: Callable[[], None]


class Routes:
    def __init__(
        self, base_url: str | None, desktop: Desktop | None = None, workspace: Workspace | None = None
    ) -> None:
        self.workspace, self.base_url, self.desktop = workspace or Workspace(), base_url, desktop
        self._slow = {
            "recognise": self.recognise,
            "photo": self.photo,
            "games": self.games,
            "fetch": self.fetch,
            "push": self.push,
        }
        self._quick: dict[str, Callable[[Fields], Json | Answer]] = {
            "game": self.game,
            "review": self.review,
            "export": self.export,
            "pairings": self.pairings,
            "sheet": self.sheet,
            "page": self.page,
            "diagram": self.diagram,
            "quit": self.quit,
            "move": _typed_move,
            "fen": lambda fields: positions.inspect(fields.text("fen")[:2000]),
            "drill/question": _question,
            "drill/answer": _mark,
        }

    def respond(self, request: Request) -> Answer | SlowWork:
        try:
            found = self._outcome(request)
            return json_answer(request.speaker.throughout(found)) if isinstance(found, dict) else found
        except Exception as error:
            return error_answer(error, request.speaker)

    def _outcome(self, request: Request) -> Json | Answer | SlowWork:
        path = request.path
        if path in self._slow:
            return SlowWork(self._slow[path], request.fields())
        if path in self._quick:
            return self._quick[path](request.fields())
        if path == "files":
            return {"id": self.workspace.uploads.add(request.name, request.body)}
        if path == "catalogue":
            return self.catalogue()
        if picture := _PICTURE.fullmatch(path):
            return self.picture(picture[1], int(picture[2]), int(picture[3]))
        return json_answer({"error": "there is no such route"}, 404)

    def catalogue(self) -> Json:
        desktop = self.desktop
        about = desktop and {"ports": desktop.ports, "usual": desktop.usual_port, "log": desktop.log}
        return catalogue() | {"desktop": about}

    def quit(self, fields: Fields) -> Json:
        if self.desktop is None:
            raise UsageError(say("this server stops with Ctrl-C in its terminal"))
        self.desktop.stop()
        return {}

    def page(self, fields: Fields) -> Json:
        return self.workspace.page(fields.text("file"), fields.number("page"), fields.number("rotation"))

    def diagram(self, fields: Fields) -> Json:
        return self.workspace.diagram(_source(fields), fields.text("picture"))

    def picture(self, file: str, page: int, rotation: int) -> Answer:
        lasting = {"Cache-Control": "private, max-age=3600"}  # the address names the content
        return Answer(
            self.workspace.picture(file, page, rotation).jpeg, {"Content-Type": "image/jpeg"} | lasting
        )

    def recognise(self, fields: Fields, report: Report) -> Json:
        file, kind = fields.text("file"), fields.optional_text("kind")
        return self.workspace.intake.recognise(file, kind, _progress(report))

    def photo(self, fields: Fields, report: Report) -> Json:
        file, kind = fields.text("file"), fields.optional_text("kind")
        return camera.verdict(self.workspace.intake, self.workspace.uploads, file, kind, _progress(report))

    def games(self, fields: Fields, report: Report) -> Json:
        return self.workspace.overview(_source(fields), _edits(fields), _progress(report))

    def game(self, fields: Fields) -> Json:
        key = fields.text("key")
        return self.workspace.view(_source(fields), key, _edits(fields).get(key, NO_EDIT), _display(fields))

    def review(self, fields: Fields) -> Json:
        source, key = _source(fields), fields.text("key")
        pins = _pins(fields)
        if "decision" in fields:
            decision = fields.part("decision")
            ply, move = decision.number("ply"), decision.optional_text("move")
            pins = self.workspace.decide(source, key, pins, ply, move)
        return self.workspace.review(source, key, pins, _display(fields))

    def _chosen(self, fields: Fields) -> Iterator[Game]:
        return self.workspace.games(_source(fields), _edits(fields), fields.optional_text("key"))

    def export(self, fields: Fields) -> Answer:
        to, lang = fields.text("to"), fields.optional_text("lang") or "en"
        missed = () if fields.optional_text("key") else self.workspace.missed(_source(fields))
        data, left_out, warnings = publishing.export(
            self._chosen(fields), to, lang, _page_style(fields), _shape(fields), missed
        )
        headers = {"Movetext-Left-Out": str(left_out)} | _warnings(fields, warnings)
        return Answer(data, {"Content-Type": "application/octet-stream"} | headers)

    def push(self, fields: Fields, report: Report) -> Json:
        given = {name: fields.optional_text(name) for name in ("broadcast", "study", "token")}
        include = fields.optional_text("include") or "ok"
        publishing.send(self._chosen(fields), report, include=include, base_url=self.base_url, **given)
        return {}

    def pairings(self, fields: Fields) -> Json:
        """Of files that make one list together."""
        with self.workspace.uploads.on_trial(*fields.texts("files")) as uploads:
            return {"pairings": every_round([(name or say("the pairings"), data) for name, data in uploads])}

    def sheet(self, fields: Fields) -> Answer:
        warnings: list[str] = []
        pdf = sheet(
            paper=fields.text("paper"),
            moves=fields.number("moves"),
            lang=fields.text("lang"),
            tags=fields.mapping("tags"),
            pairings=[row.pairs() for row in fields.parts("boards")] or None,
            on_warning=warnings.append,
            copies=fields.optional_number("copies"),
        )
        return Answer(pdf, {"Content-Type": "application/pdf"} | _warnings(fields, warnings))

    def fetch(self, fields: Fields, report: Report) -> Json:
        """Games go out in small batches, so that the browser keeps them whatever happens later."""
        batch: list[str] = []
        size, due = 0, 0.0

        def flush(**news: Any) -> None:
            report({"games": batch, **news})
            batch.clear()

        try:
            for game in fetch(
                fields.text("site"),
                fields.text("user"),
                since=fields.optional_text("since"),
                until=fields.optional_text("until"),
                max=fields.optional_number("max"),
                base_url=self.base_url,
                on_note=lambda note: flush(note=note),
            ):
                if (size := size + len(game.source.encode()) + 2) > texts.LARGEST_TEXT:
                    raise LimitError(
                        say(
                            "the app holds {megabytes} MB of games; movetext fetch gets more",
                            megabytes=texts.LARGEST_TEXT >> 20,
                        )
                    )
                batch.append(game.source)
                if time.monotonic() > due:
                    flush()
                    due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        finally:
            flush()
        return {}
