"""Builds the fonts and pieces of bulletins and worksheets.

usage: python training/type/build.py SOURCE_SERIF_TTF_FOLDER NOTO_FOLDER

The folders come from npm's source-serif 4.5.1 and Debian's fonts-noto-core. Needs fonttools and skia-pathops.
"""

import json
import sys
from pathlib import Path

import pathops
from fontTools import subset
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

ASSETS = Path(__file__).parents[2] / "src/movetext/writing/pages/assets"
# Each style's source, and how much its borrowed signs are thickened.
STYLES = {"regular": ("Regular", 4), "bold": ("Bold", 18), "italic": ("It", 4)}
LETTERS = (
    "20-7e,a0-24f,2b9-2dd,300-30c,370-3ff,400-52f,1e00-1eff,2010-203a,2044,20ac,2116,2122,2190-2193,2212"
)
FIGURINES = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
SIGNS = "□■∞⩲⩱∓⨀⟳⇆⨁∆∇⌓≤≥"
SQUARE = 1000


def outline(font, character):
    path, glyphs = pathops.Path(), font.getGlyphSet()
    glyphs[font.getBestCmap()[ord(character)]].draw(path.getPen(glyphSet=glyphs))
    return path


def thickened(path, width):
    edge = pathops.Path(path)
    edge.stroke(width, pathops.LineCap.ROUND_CAP, pathops.LineJoin.ROUND_JOIN, 4)
    edge.convertConicsToQuads()
    return pathops.op(path, edge, pathops.PathOp.UNION)


def add_sign(font, character, path, bearing):
    left, _, right, _ = path.bounds
    pen, name = TTGlyphPen(None), f"sign{ord(character):X}"
    path.transform(translateX=bearing - left).draw(Cu2QuPen(pen, 1))
    font["glyf"][name] = pen.glyph()
    font["hmtx"][name] = round(right - left + 2 * bearing), bearing
    for table in font["cmap"].tables:
        table.cmap[ord(character)] = name


def build_font(style, source, donors):
    name, weight = STYLES[style]
    font = TTFont(source / f"SourceSerif4-{name}.ttf", recalcTimestamp=False)
    options = subset.Options(layout_features=[], hinting=False, notdef_outline=True, name_IDs=[0])
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "BASE", "STAT"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(LETTERS))
    subsetter.subset(font)
    for character in (*FIGURINES.values(), *SIGNS):
        path = outline(next(donor for donor in donors if ord(character) in donor.getBestCmap()), character)
        scale = 1 if character not in SIGNS else min(1, 700 / path.bounds[3])
        path = thickened(path.transform(scale, 0, 0, scale), min(weight, 8) if character in SIGNS else weight)
        add_sign(font, character, path, 50 if character in SIGNS else 12)
    font["hmtx"]["space"] = 255, 0  # moves need more room between them than words
    # The licence reserves the original name.
    family, face = "Movetext Serif", style.title()
    for number, text in {1: family, 2: face, 4: f"{family} {face}", 6: f"MovetextSerif-{face}"}.items():
        font["name"].setName(text, number, 3, 1, 0x409)
    font.save(ASSETS / f"{style}.ttf")


def svg_path(path):
    pen = SVGPathPen(None, lambda number: str(round(number)))
    path.draw(pen)
    return pen.getCommands()


def piece(font, character):
    """Its silhouette and its ink, in a square whose y runs down."""
    ink = outline(font, character)
    left, _, right, _ = ink.bounds
    scale = 1.02
    ink = ink.transform(scale, 0, 0, -scale, (SQUARE - scale * (left + right)) / 2, 0.895 * SQUARE)
    ink = thickened(ink, 5 if character in "♔♕♖♗♘♙" else 1)
    silhouette = pathops.Path()
    for contour in ink.contours:
        silhouette = pathops.op(silhouette, contour, pathops.PathOp.UNION)
    return [svg_path(silhouette), svg_path(ink)]


if __name__ == "__main__":
    source, noto = map(Path, sys.argv[1:])
    donors = [TTFont(noto / f"NotoSans{name}-Regular.ttf") for name in ("Math", "Symbols2", "Symbols")]
    for style in STYLES:
        build_font(style, source, donors)
    pieces = {letter: piece(donors[1], character) for letter, character in FIGURINES.items()}
    (ASSETS / "pieces.json").write_text(json.dumps(pieces, indent=0) + "\n")
