"""The parts that a worker downloads: Python, movetext, each library and each model."""

from __future__ import annotations

import gzip
import io
import json
import tempfile
import zipfile
from collections.abc import Mapping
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
    *("numpy/f2py/*", "numpy/testing/*", "numpy/_core/include/*", "numpy/*.a", "numpy/*.pxd"),
    "reportlab/fonts/*",  # one is under the GPL, and movetext has its own
    *("movetext/cli/*", "movetext/web/static/*", "movetext/web/desktop/*", "movetext/*.onnx"),
    *("movetext/rules/_kernel.*", "movetext/web/browser/onnxruntime.py"),
)

_UNUSED_IN_PYTHON = ("_pyrepl/", "pydoc_data/", "sqlite3/", "unittest/", "wsgiref/", "xmlrpc/")

Files = dict[str, bytes]


class Part(NamedTuple):
    content: bytes
    files: tuple[str, ...] = ()
    """Those that it adds to Python's packages."""

    @property
    def modules(self) -> list[str]:
        return sorted({name.split("/")[0].split(".")[0] for name in self.files})


def tree(folder: Path, under: str = "", left_out: tuple[str, ...] = ()) -> Files:
    paths = {under + file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*"))}
    return {
        name: file.read_bytes()
        for name, file in paths.items()
        if file.is_file() and not any(fnmatch(name, pattern) for pattern in left_out)
    }


def fingerprint_of(files: Files) -> str:
    return fingerprint(*(one for pair in files.items() for one in pair))


def _as_bytecode(cache: Cache, name: str, files: Files) -> Files:
    """Source would take seconds to compile at every start."""

    def compile_all(folder: Path) -> None:
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        exactly = ("--invalidation-mode", "unchecked-hash", "-o", "2", "-s", folder)
        cache.tool("python", "-m", "compileall", "-q", "-b", "-j", "0", *exactly, folder)

    return tree(
        cache.made(f"bytecode-{name}", (cache.toolchain, fingerprint_of(files)), compile_all),
        left_out=("*.py",),
    )


def archive(files: Files) -> bytes:
    """As static/site/archive.js reads it."""
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    return b"".join([sizes.encode(), b"\n", *files.values()])


def _gzipped(cache: Cache, name: str, content: bytes) -> bytes:
    def pack(folder: Path) -> None:
        (folder / "part.gz").write_bytes(gzip.compress(content, mtime=0))

    return (cache.made(f"part-{name}", content, pack) / "part.gz").read_bytes()


def _stdlib(cache: Cache) -> bytes:
    """Pyodide imports straight from the zip, which is quicker if that is not compressed."""
    with zipfile.ZipFile(cache.npm("pyodide") / "python_stdlib.zip") as source:
        names = (name for name in source.namelist() if not name.startswith(_UNUSED_IN_PYTHON))
        files = {name: source.read(name) for name in names if not name.endswith("/")}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as target:
        for name, content in _as_bytecode(cache, "stdlib", files).items():
            target.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def libraries(cache: Cache) -> dict[str, Files]:
    """What goes among Python's packages, by part."""
    found = {
        part: {path: one for name in names for path, one in tree(cache.wheel(name), "", _LEFT_OUT).items()}
        for part, names in _FROM_WHEELS.items()
    }
    found["movetext"] = tree(PACKAGE, "movetext/", _LEFT_OUT) | {
        "movetext/rules/_kernel.abi3.so": compiler.kernel(cache).read_bytes(),
        "onnxruntime.py": (PACKAGE / "web" / "browser" / "onnxruntime.py").read_bytes(),
    }
    print("Compiling Pillow and OpenCV, unless they are in the cache", flush=True)
    found["pillow"] = tree(cache.sdist("pillow") / "src" / "PIL", "PIL/", _LEFT_OUT)
    found["pillow"] |= {f"PIL/{name}.so": file.read_bytes() for name, file in pillow.modules(cache).items()}
    found["opencv"] = {"cv2.abi3.so": opencv.module(cache).read_bytes()}
    return {name: _as_bytecode(cache, name, files) for name, files in found.items()}


def tried(cache: Cache, packages: Mapping[str, Files]) -> tuple[Files, Files]:
    """What in_pyodide.py writes for the pages, and for the package. A missing symbol stops the build here."""
    everything = {path: content for files in packages.values() for path, content in files.items()}
    with tempfile.TemporaryDirectory() as scratch:
        (given := Path(scratch, "packages")).write_bytes(archive(everything | tree(cache.wheel("polib"))))
        cache.tool("node", Path(__file__).with_name("trial.mjs"), cache.npm("pyodide"), given, scratch)
        return tree(Path(scratch, "pages")), tree(Path(scratch, "python"))


def all_parts(cache: Cache) -> tuple[dict[str, Part], Files]:
    """With the files that the back end writes for the pages."""
    packages = libraries(cache)
    for_pages, prepared = tried(cache, packages)
    packages["movetext"] = {
        path: content
        for path, content in (packages["movetext"] | prepared).items()
        if not path.endswith(".po")
    }
    python = cache.npm("pyodide") / "pyodide.asm.wasm"
    runtime = cache.npm("onnxruntime-web") / "dist" / "ort-wasm-simd-threaded.wasm"
    parts = {
        "python": Part(_gzipped(cache, "python", python.read_bytes())),
        "stdlib": Part(_gzipped(cache, "stdlib", _stdlib(cache))),
        **{
            name: Part(_gzipped(cache, name, archive(files)), tuple(files))
            for name, files in packages.items()
        },
        "runtime": Part(_gzipped(cache, "runtime", runtime.read_bytes())),
        **{model.name: Part(model.read_bytes()) for model in sorted(PACKAGE.rglob("*.onnx"))},
    }
    return parts, for_pages
