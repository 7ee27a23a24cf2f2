"""The notices of all that the site holds. GPL code stops the build."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from importlib.metadata import Distribution
from pathlib import Path

from app.notices import Work, declares_gpl, is_gpl, listing

from wasm import opencv
from wasm.compiler import emscripten
from wasm.parts import PACKAGE
from wasm.sources import NPM, ROOT, SDISTS, WHEELS, Cache

_PREFACE = (
    "movetext is under the MIT licence. This site also holds the works below, each under its own licence.\n"
)
_PYODIDE = """\
Pyodide is unchanged, but for its Python files being compiled. It is under the Mozilla Public License 2.0,
which is at https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide.
"""
# Pyodide's package has no notices, so those of what it holds are taken from the toolchain's Python.
_IN_PYODIDE = ("python", "bzip2", "libexpat", "libffi", "liblzma", "libmpdec", "libzlib", "zstd")
_IN_EMSCRIPTEN = ("LICENSE", "system/lib/libc/musl/COPYRIGHT", "system/lib/libcxx/LICENSE.TXT")
_IN_OPENCV = ("LICENSE", "COPYRIGHT", "modules/core/3rdparty/SoftFloat/COPYING.txt")
_CODECS = ("libjpeg-turbo/LICENSE.md", "libjpeg-turbo/README.ijg", "libtiff/LICENSE.md", "libwebp/COPYING")
_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# pypdfium2 lists the notices of its builds for other systems too.
_OF_OTHER_BUILDS = re.compile(r"BUILD_LICENSES/(android|cibw_musl|pbin_musl|v8_xfa)/|/fonts/")


def _of_wheel(folder: Path) -> Work:
    (info,) = folder.glob("*.dist-info")
    if declares_gpl(one := Distribution.at(info)):
        raise SystemExit(f"the site would hold GPL code: {one.name}")
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if _NOTICE.search(file.relative_to(folder).as_posix())
        and not _OF_OTHER_BUILDS.search(file.as_posix())
    ]
    if not (files := [file for file in files if file.is_file() and file.suffix != ".py"]):
        raise SystemExit(f"{one.name} has no licence file")
    return Work(f"{one.name} {one.version}", tuple(files))


def _of_conda(cache: Cache, name: str) -> Work:
    (record,) = cache.toolchain.glob(f"conda-meta/{name}-[0-9]*.json")
    licences = Path(json.loads(record.read_bytes())["extracted_package_dir"], "info", "licenses")

    def keep(folder: Path) -> None:
        """Conda's own cache may be emptied at any time."""
        for file in licences.iterdir():
            if not file.read_bytes().lstrip().startswith(b"GNU"):  # zstd's other choice, and xz's scripts
                (folder / file.name).write_bytes(file.read_bytes())

    return Work(name, tuple(sorted(cache.made(f"notices-{name}", record.name, keep).iterdir())))


def _works(cache: Cache) -> Iterator[Work]:
    own = sorted(file for file in PACKAGE.rglob("*.txt") if _NOTICE.search(file.name))
    yield Work("movetext, and what its package holds", (ROOT / "LICENSE", *own))
    yield Work(f"Pyodide {NPM['pyodide'][0]}", remark=_PYODIDE)
    yield from (_of_conda(cache, name) for name in _IN_PYODIDE)
    yield Work("Emscripten, musl and libc++", tuple(emscripten(cache) / name for name in _IN_EMSCRIPTEN))
    source = opencv.source(cache)
    yield Work(f"OpenCV {SDISTS['opencv-python-headless'][0]}", tuple(source / name for name in _IN_OPENCV))
    yield Work(f"Pillow {SDISTS['pillow'][0]}", (cache.sdist("pillow") / "LICENSE",))
    yield Work("libjpeg-turbo, libtiff and libwebp", tuple(source / "3rdparty" / name for name in _CODECS))
    yield from (_of_wheel(cache.wheel(name)) for name in WHEELS if name != "polib")


def text(cache: Cache, names: list[str]) -> str:
    if forbidden := [name for name in names if is_gpl(Path(name))]:
        raise SystemExit(f"the site would hold GPL code: {', '.join(forbidden)}")
    return listing(_PREFACE, list(_works(cache)))
