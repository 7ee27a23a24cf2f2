"""What synthetic cells say. Squares are uniform: which moves are likely is the decoder's business."""

from __future__ import annotations

import random
from dataclasses import dataclass

from movetext.vision.scoresheet.cells.alphabet import CAPITALS, FILES, KING_RU, RANKS

LETTERS = ["KQRBN"] * 5 + ["KDTLS"] * 4 + ["RDTAC"] * 3 + ["RDTFC", "RDTBC", "KDTLP", "KHWGS", "KDVSJ"]
LETTERS += [KING_RU + "ФЛCK"] * 2 + [CAPITALS] * 3
WORDS = ["resigns", "draw", "won", "time", "remis", "mate", "White", "Black", "lost", "tablas", "aufg"]
RESULTS = ["1-0", "0-1", "1/2", "1/2-1/2", "1", "0", "1:0", "0:1"]


@dataclass
class Spelling:
    """One writer's habits."""

    letters: str
    capture: str
    long_form: bool
    descriptive: bool
    capital_files: str

    @classmethod
    def random(cls) -> Spelling:
        return cls(
            random.choice(LETTERS),
            random.choices(["x", ":", "after", ""], [12, 1, 1, 2])[0],
            random.random() < 0.04,
            random.random() < 0.02,
            "".join(random.sample(FILES, 4)) if random.random() < 0.05 else "",
        )

    def move(self) -> str:
        if random.random() < 0.04:
            return random.choice(["0-0", "0-0", "0-0", "0-0-0", "0-0-0", "00"])
        text = _descriptive() if self.descriptive else self._algebraic()
        text += random.choices(["", "+", "#", "++"], [86, 12, 1.5, 0.5])[0]
        return "".join(c.upper() if c in self.capital_files else c for c in text)

    def _algebraic(self) -> str:
        piece = random.choice(self.letters) if random.random() < 0.7 else ""
        target, origin, takes = _square(), "", random.random() < 0.27
        if self.long_form:
            origin = _square() + ("" if takes else random.choice(["-", "-", ""]))
        elif piece and random.random() < 0.12:
            origin = random.choice(FILES * 3 + RANKS)
        elif takes and not piece:
            origin = random.choice(FILES)
            target = target[0] if random.random() < 0.15 else target
        if not piece and random.random() < 0.06:
            target = target[0] + random.choice("18") + random.choice(["=", ""]) + random.choice(self.letters)
        mark = self.capture if takes else ""
        return piece + origin + (target + ":" if mark == "after" else mark + target)


def _square() -> str:
    return random.choice(FILES) + random.choice(RANKS)


def _descriptive() -> str:
    piece = random.choice("PPKQRBN")
    if random.random() < 0.3:
        return piece + "x" + random.choice("PPQRBN")
    return (
        piece + "-" + random.choice(["K", "Q", "B", "N", "R", "KB", "QB", "QN", "KR"]) + random.choice(RANKS)
    )


def clock() -> str:
    minutes = f"{random.randrange(60):02}"
    return random.choice([minutes, f"1:{minutes}", f"1.{minutes}", f"({minutes})", f"{minutes}'"])


def aside() -> str:
    """What stands after a move and is no part of it."""
    return random.choice([clock(), clock(), "(=)", "!", "."])
