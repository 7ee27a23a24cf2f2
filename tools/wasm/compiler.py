"""Compiles C and C++ into modules that Pyodide can import."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from wasm.sources import PYTHON, ROOT, Cache, fingerprint

# emcc is passed over, as its optimiser in this toolchain is too old to link.
_TARGET = [
    "-target",
    "wasm32-unknown-emscripten",
    "-DEMSCRIPTEN",
    "-Xclang",
    "-iwithsysroot/include/compat",
    "-fPIC",
    "-msimd128",
    "-mllvm",
    "-wasm-enable-sjlj",
    "-mllvm",
    "-wasm-use-legacy-eh",
    "-fwasm-exceptions",
    "-fvisibility=hidden",
    "-DNDEBUG",
    "-w",
]
_LINKING = [
    "-shared",
    "--experimental-pic",
    "--unresolved-symbols=import-dynamic",
    "-Bsymbolic",
    "--gc-sections",
    "--strip-all",
    "--lto-O3",
    "--export-if-defined=__wasm_call_ctors",
    "--export-if-defined=__wasm_apply_data_relocs",
]
_SIZES = dict.fromkeys(("LONG", "VOID_P", "SIZE_T", "UINTPTR_T", "PTHREAD_T"), 4)
_ALIGNMENTS = {"LONG": 4, "SIZE_T": 4, "MAX_ALIGN_T": 8}


class Unit(NamedTuple):
    source: Path
    flags: tuple[str, ...]


def emscripten(cache: Cache) -> Path:
    (folder,) = cache.toolchain.glob("lib/emscripten-*")
    return folder


def headers(cache: Cache, name: str, texts: Mapping[str, str]) -> Path:
    """The folder's name follows from what it holds, so a change there is a change to the command."""

    def write(folder: Path) -> None:
        for path, text in texts.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, "utf-8")

    return cache.made(f"{name}-headers", texts, write)


def configured(template: Path, values: Mapping[str, object]) -> str:
    """As CMake's configure_file would write it. CMake's own probes are slow, and some fail on this target."""

    def define(line: re.Match[str]) -> str:
        return f"#define {line[1]}{line[2]}" if line[1] in values else ""

    text = re.sub(r"# *cmakedefine (\w+)(.*)", define, template.read_text("utf-8"))
    return re.sub(r"@(\w+)@", lambda name: str(values.get(name[1], "")), text)


def python_headers(cache: Cache) -> Path:
    def adapt(folder: Path) -> None:
        shutil.copytree(cache.toolchain / "include" / f"python{PYTHON}", folder, dirs_exist_ok=True)
        text = (folder / "pyconfig.h").read_text("utf-8")
        for kind, sizes in (("SIZEOF", _SIZES), ("ALIGNOF", _ALIGNMENTS)):
            for name, size in sizes.items():
                text = re.sub(rf"(?<=#define {kind}_{name} )\d+", str(size), text)
        text = re.sub(r"#define (HAVE_GCC_ASM_FOR_\w+|PY_HAVE_PERF_TRAMPOLINE|WITH_MIMALLOC) 1", "", text)
        (folder / "pyconfig.h").write_text(text, "utf-8")

    return cache.made("python-headers", (cache.toolchain, _SIZES, _ALIGNMENTS), adapt)


def _output(cache: Cache, name: str, program: str, arguments: Sequence[object], salt: object = "") -> Path:
    """Folders in the cache never change, so a command that names only those need not run twice."""
    output = cache.folder / "objects" / f"{fingerprint(cache.toolchain, program, arguments, salt)}-{name}"
    if not output.exists():
        output.parent.mkdir(exist_ok=True)
        cache.tool(program, *arguments, "-o", unfinished := output.with_suffix(".part"))
        unfinished.replace(output)
    return output


def compiled(cache: Cache, units: Iterable[Unit], salt: object = "") -> list[Path]:
    target = (*_TARGET, f"--sysroot={emscripten(cache) / 'cache' / 'sysroot'}")

    def compile_one(unit: Unit) -> Path:
        program = "clang" if unit.source.suffix == ".c" else "clang++"
        arguments = (*target, *unit.flags, "-c", str(unit.source))
        return _output(cache, f"{unit.source.stem}.o", program, arguments, salt)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, units))


def linked(cache: Cache, module: str, objects: Iterable[Path]) -> Path:
    return _output(cache, f"{module}.so", "wasm-ld", (*_LINKING, f"--export=PyInit_{module}", *objects))


def kernel(cache: Cache) -> Path:
    flags = ("-std=c11", "-O3", "-flto", "-ffp-contract=off", f"-I{python_headers(cache)}")
    files = sorted((ROOT / "kernel").rglob("*.[ch]"))
    units = [Unit(file, flags) for file in files if file.suffix == ".c"]
    return linked(cache, "_kernel", compiled(cache, units, fingerprint(*map(Path.read_bytes, files))))
