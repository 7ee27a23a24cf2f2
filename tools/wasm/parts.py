"""The parts that a worker downloads: Python, movetext, each library and each model."""

from __future__ import annotations

import gzip
import io
import shutil
import zipfile
from collections.abc import Callable, Mapping
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from wasm import compiler, opencv, pillow
from wasm.sources import ROOT, Cache, fingerprint

PACKAGE = ROOT / "src" / "movetext"
AT_THE_START = ("python", "stdlib", "movetext")
_FROM_WHEELS = {
    "numpy": ("numpy",),
    "pdf": ("pypdfium2",),
    "printing": ("reportlab",),
    "letters": ("anyascii",),
    "encodings": ("chardet",),
    "http": ("httpx", "idna"),
    "excel": ("openpyxl", "et_xmlfile"),
}
_LEFT_OUT = (
    *("*/__pycache__/*", "*.pyi", "*.typed", "*.dist-info/*", "*/tests/*", "*_tests.*", "pypdfium2_cli/*"),
    *("numpy/f2py/*", "numpy/testing/*", "numpy/_core/include/*", "numpy/*/lib/*.a", "numpy/random/lib/*"),
    "reportlab/fonts/*",  # one is under the GPL, and movetext has its own
    *("movetext/cli/*", "movetext/web/static/*", "movetext/web/desktop/*", "movetext/*.onnx"),
    *("movetext/rules/_kernel.*", "movetext/web/browser/onnxruntime.py"),
)

Files = Mapping[str, Path]


class Part(NamedTuple):
    content: bytes
    modules: tuple[str, ...] = ()
    """Python gets the part when it imports one of these."""


def _files(folder: Path, under: str = "") -> dict[str, Path]:
    found = {under + file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()}
    return {name: file for name, file in found.items() if not any(fnmatch(name, one) for one in _LEFT_OUT)}


def _zip(cache: Cache, name: str, files: Files) -> Path:
    """With bytecode in place of source, which would take seconds to compile at every start."""

    def pack(folder: Path) -> None:
        tree = folder / "tree"
        for path, file in files.items():
            (tree / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, tree / path)
        exactly = ("--invalidation-mode", "unchecked-hash", "-o", "2", "-s", tree)
        cache.tool("python", "-m", "compileall", "-q", "-b", "-j", "0", *exactly, tree)
        with zipfile.ZipFile(folder / "part.zip", "w") as archive:
            for file in sorted(tree.rglob("*")):
                if file.is_file() and file.suffix != ".py":
                    entry = zipfile.ZipInfo(file.relative_to(tree).as_posix())  # with no date
                    archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED, 9)
        shutil.rmtree(tree)

    key = fingerprint(cache.toolchain, *(x for path in sorted(files) for x in (path, files[path].read_bytes())))
    return cache.made(f"part-{name}", key, pack) / "part.zip"


def _gzipped(cache: Cache, file: Path) -> bytes:
    def pack(folder: Path) -> None:
        (folder / "part.gz").write_bytes(gzip.compress(file.read_bytes(), mtime=0))

    return (cache.made(f"part-{file.stem}", file, pack) / "part.gz").read_bytes()


def _library(archive: Path) -> Part:
    content = archive.read_bytes()
    tops = {name.split("/")[0].split(".")[0] for name in zipfile.ZipFile(io.BytesIO(content)).namelist()}
    return Part(content, tuple(sorted(tops)))


def _unpacked(archive: Path) -> Callable[[Path], None]:
    return lambda folder: shutil.unpack_archive(archive, folder)


def all_parts(cache: Cache) -> dict[str, Part]:
    pyodide = cache.npm("pyodide")
    stdlib = cache.made("stdlib", pyodide, _unpacked(pyodide / "python_stdlib.zip"))
    product = _files(PACKAGE, "movetext/") | _files(cache.wheel("polib"))
    product["movetext/rules/_kernel.abi3.so"] = compiler.kernel(cache)
    product["onnxruntime.py"] = PACKAGE / "web" / "browser" / "onnxruntime.py"
    libraries = {
        part: {path: file for name in names for path, file in _files(cache.wheel(name)).items()}
        for part, names in _FROM_WHEELS.items()
    }
    libraries["opencv"] = {"cv2.abi3.so": opencv.module(cache)}
    libraries["pillow"] = _files(cache.sdist("pillow") / "src" / "PIL", "PIL/")
    libraries["pillow"] |= {f"PIL/{name}.so": file for name, file in pillow.modules(cache).items()}
    runtime = cache.npm("onnxruntime-web") / "dist" / "ort-wasm-simd-threaded.wasm"
    return {
        "python": Part(_gzipped(cache, pyodide / "pyodide.asm.wasm")),
        "stdlib": Part(_zip(cache, "stdlib", _files(stdlib)).read_bytes()),
        "movetext": Part(_zip(cache, "movetext", product).read_bytes()),
        **{name: _library(_zip(cache, name, files)) for name, files in libraries.items()},
        "runtime": Part(_gzipped(cache, runtime)),
        **{model.name: Part(model.read_bytes()) for model in sorted(PACKAGE.rglob("*.onnx"))},
    }
