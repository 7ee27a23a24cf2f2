"""The notices of all that the app holds. A file of unknown origin, or under the GPL, stops the build."""

from __future__ import annotations

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path
from typing import NamedTuple

_PREFACE = """\
movetext is under the MIT licence. This app also holds the works below, each under its own licence.

Some are under the GNU LGPL: libheif and libde265 (in pi-heif-decoder), and on some systems FFmpeg (in OpenCV)
and libquadmath. Each is unchanged, and a file of its own in the app's folder, which you may replace with your
own build. Their sources are at https://github.com/strukturag/libheif, https://github.com/strukturag/libde265,
https://ffmpeg.org and https://gcc.gnu.org. GCC's run-time libraries and PyInstaller's loader are under the
GPL with exceptions, given below, that let a program under any licence hold them.
"""
_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_GPL = re.compile(r"\bA?GPL|GNU (Affero )?General Public", re.IGNORECASE)
_GPL_LIBRARY = re.compile(r"(lib)?(x26[45]|postproc|readline|gdbm|rubberband|vidstab|xvidcore)\b|DarkGarden")
_MICROSOFT_RUNTIME = re.compile(r"(msvcp|vcruntime|vcomp|concrt)140.*\.dll", re.IGNORECASE)


class Work(NamedTuple):
    name: str
    files: tuple[Path, ...] = ()
    remark: str = ""


def is_gpl(file: Path) -> bool:
    if file.name.startswith(("libav", "av")) and re.search(r"\.(so|dylib|dll)\b", file.name):
        return b"license: GPL" in file.read_bytes()  # FFmpeg may be built either way
    return file.suffix != ".py" and bool(_GPL_LIBRARY.match(file.name))


def declares_gpl(one: Distribution) -> bool:
    # A License field may quote the notices of all that a wheel holds; its first line is its own.
    declared = [
        value.partition("\n")[0]
        for field in ("License-Expression", "License", "Classifier")
        for value in one.metadata.get_all(field, [])
    ]
    return any(map(_GPL.search, declared))


def _of_distribution(one: Distribution) -> Work:
    if declares_gpl(one) and not one.name.startswith("pyinstaller"):  # see the preface
        raise SystemExit(f"the app would hold GPL code: {one.name}")
    notices = [
        Path(str(file.locate()))
        for file in one.files or ()
        if _NOTICE.search(str(file)) and file.suffix not in (".py", ".pyc") and "fonts" not in file.parts
    ]
    if not notices:
        raise SystemExit(f"{one.name} has no licence file")
    return Work(f"{one.name} {one.version}", tuple(notices))


@cache
def _distributions() -> dict[Path, Distribution]:
    return {Path(str(file.locate())).resolve(): one for one in distributions() for file in one.files or ()}


@cache
def _conda_packages() -> dict[Path, Work]:
    works = {}
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        licences = Path(package.get("extracted_package_dir", ""), "info", "licenses")
        files = tuple(sorted(file for file in licences.rglob("*") if file.is_file()))
        work = Work(f"{package['name']} {package['version']}", files, package.get("license", ""))
        works |= {Path(sys.base_prefix, file).resolve(): work for file in package["files"]}
    return works


def _debian_package(file: Path) -> Work | None:
    if not shutil.which("dpkg"):
        return None
    # A file may be listed under /lib or /usr/lib.
    owners = subprocess.run(
        ["dpkg", "-S", f"*/{file.parent.name}/{file.name}"], capture_output=True, text=True
    )
    name = owners.stdout.partition(":")[0]
    return Work(name, (Path("/usr/share/doc", name, "copyright"),)) if name else None


def _python() -> Work:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    files = tuple(file for place in places for file in place.glob("LICENSE*.txt"))
    return Work(f"Python {platform.python_version()}", files[:1])


def _origin(file: Path) -> Work | Distribution:
    if found := _distributions().get(file) or _conda_packages().get(file):
        return found
    if _MICROSOFT_RUNTIME.fullmatch(file.name):
        return Work(
            "Microsoft Visual C++ runtime", remark="Redistributable under the terms of Visual Studio."
        )
    is_pythons = file.is_relative_to(Path(sys.base_prefix).resolve()) or file.name == "base_library.zip"
    if is_pythons and not (sys.base_prefix == "/usr" and ".so" in file.suffixes):
        return _python()
    if package := _debian_package(file):
        return package
    raise SystemExit(f"the app would hold {file}, whose licence is unknown")


def _works(shipped: list[Path], package: Path) -> Iterator[Work]:
    own = [file for file in package.rglob("*.txt") if _NOTICE.search(file.name)]
    yield Work("movetext, and what its package holds", (Path(__file__).parents[2] / "LICENSE", *sorted(own)))
    origins = {_origin(file) for file in shipped if not file.is_relative_to(package)}
    origins.add(distribution("pyinstaller"))
    yield from sorted(
        {one if isinstance(one, Work) else _of_distribution(one) for one in origins},
        key=lambda work: work.name.lower(),
    )


def text(shipped: list[Path], package: Path) -> str:
    """`shipped` has the source of every file in the app; `package` is movetext's own folder."""
    if forbidden := [str(file) for file in shipped if is_gpl(file)]:
        raise SystemExit(f"the app would hold GPL code: {', '.join(forbidden)}")
    return listing(_PREFACE, list(_works([file.resolve() for file in shipped], package.resolve())))


def listing(preface: str, works: list[Work]) -> str:
    parts = [preface, "\n".join(f"  {work.name}" for work in works)]
    for work in works:
        parts.append(f"\n{'=' * 100}\n{work.name}\n{'=' * 100}\n{work.remark}")
        texts = {file.read_text("utf-8", "replace"): file for file in work.files}
        parts += [f"--- {file.parent.name}/{file.name}\n\n{content}" for content, file in texts.items()]
    return "\n".join(parts)
