"""All that the site is made from, pinned, and the cache that it is fetched into."""

from __future__ import annotations

import base64
import fcntl
import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Its Python has Pyodide's minor version, so its headers and its bytecode fit.
TOOLCHAIN = ("emscripten=4.0.9", "clang=21.1.8", "python=3.14.8", "pip")
PYTHON = "3.14"
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64")

NPM = {
    "pyodide": (
        "314.0.8",
        "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
    ),
    # static/site/models.js calls its C functions, which may change with any version.
    "onnxruntime-web": (
        "1.31.1",
        "5GeH+bWQ+HxM10z7erGlsWqryrwMbSvm/1tkIsKTT48g0fI19VXVVC435t4t7VsPdSQeS7NmuZPXrQ73k82URw==",
    ),
}
WHEELS = {
    "anyascii": ("0.3.3", "f5ab5e53c8781a36b5a40e1296a0eeda2f48c649ef10c3921c1381b1d00dee7a"),
    "chardet": ("7.8.0", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"),
    "et_xmlfile": ("2.0.0", "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa"),
    "httpx": ("0.29.0", "6734dcf742ced6e8018e45d3f9f7728975b6b3e1085a24f3e2c056069d858bd1"),
    "idna": ("3.22", "31a31af1332d71003834bba75d6ace36b5c68932a27e803d745d3fb0e78988e4"),
    "numpy": ("2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    # Only for its notices, which onnxruntime-web's package lacks.
    "onnxruntime": ("1.31.1", "c20d7f15d84427db070b163f78c2c7146cc93edd6113fa7327671259a24184fe"),
    "openpyxl": ("3.1.5", "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2"),
    # Only for the build, which compiles the catalogues.
    "polib": ("1.2.0", "1c77ee1b81feb31df9bca258cbc58db1bbb32d10214b173882452c73af06d62d"),
    "pypdfium2": ("5.16.1", "6ab3e96d6b0607ac50c10a02a28bdd1ed40480fc94c14077aa08b1a6300597aa"),
    "reportlab": ("5.2.0", "f4a845887546f3df3fe67b5efc48742daa3bf5540a756921e1e3253f0cd70629"),
}
# Their makers publish no wheel for WebAssembly.
SDISTS = {
    "opencv-python-headless": (
        "5.1.0.95",
        "9002add14b121b9a0d64dcaff48e5cac69a7987efcf2847f7db075c2d3b9633b",
    ),
    "pillow": ("13.0.0", "cdcd1ba258178f7356d74170c9a81ba4eab6a5d55748bc402a5a2a6fe6be3510"),
}


def fingerprint(*things: object) -> str:
    digest = hashlib.sha256()
    for thing in things:
        digest.update(thing if isinstance(thing, bytes) else repr(thing).encode())
    return digest.hexdigest()[:16]


def run(*command: object, cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
    """What it prints. If it fails, so does the build."""
    words = list(map(str, command))
    done = subprocess.run(words, cwd=cwd, env=env, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise SystemExit(f"{' '.join(words)[:300]}\nfailed:\n{(done.stdout + done.stderr)[-6000:]}")
    return done.stdout


def usual_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "movetext-site")


@contextmanager
def opened(folder: Path) -> Iterator[Cache]:
    """A second build waits for the first."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield Cache(folder.resolve())


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def made(self, name: str, key: object, fill: Callable[[Path], object]) -> Path:
        """A folder that is filled when its key changes. One that was left half filled is begun again."""
        folder = self.folder / f"{name}-{fingerprint(key)}"
        if not (mark := folder.with_name(f"{folder.name}.done")).exists():
            print(f"Making {name}", flush=True)
            for old in self.folder.glob(f"{name}-{'[0-9a-f]' * 16}"):
                old.with_name(f"{old.name}.done").unlink(missing_ok=True)
                shutil.rmtree(old)
            folder.mkdir()
            fill(folder)
            mark.touch()
        return folder

    @cached_property
    def toolchain(self) -> Path:
        def install(folder: Path) -> None:
            if not shutil.which("micromamba"):
                raise SystemExit("tools/site needs micromamba on the PATH, to install its compiler")
            channel = ("--override-channels", "-c", "conda-forge")
            run("micromamba", "create", "-q", "-y", "-p", folder / "env", *channel, *TOOLCHAIN)

        return self.made("toolchain", TOOLCHAIN, install) / "env"

    def tool(self, program: str, *arguments: object, cwd: Path | None = None) -> str:
        programs = self.toolchain / "bin"
        own = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        path = f"{programs}{os.pathsep}{os.environ['PATH']}"
        return run(programs / program, *arguments, cwd=cwd, env=own | {"PATH": path})

    def _from_pypi(self, name: str, pin: tuple[str, str], *options: str) -> Path:
        def fetch(folder: Path) -> None:
            with tempfile.TemporaryDirectory() as scratch:
                wanted = Path(scratch, "wanted.txt")
                wanted.write_text(f"{name}=={pin[0]} --hash=sha256:{pin[1]}\n", "utf-8")
                download = ("download", "-q", "--no-deps", "--require-hashes", "-r", wanted)
                self.tool("python", "-m", "pip", *download, "-d", Path(scratch, "got"), *options)
                (archive,) = Path(scratch, "got").iterdir()
                shutil.unpack_archive(archive, folder, "zip" if archive.suffix == ".whl" else None)

        return self.made(name, pin, fetch)

    def wheel(self, name: str) -> Path:
        platforms = (f"--platform={platform}" for platform in _PLATFORMS)
        return self._from_pypi(name, WHEELS[name], "--only-binary=:all:", *platforms)

    def sdist(self, name: str) -> Path:
        (folder,) = self._from_pypi(name, SDISTS[name], f"--no-binary={name}").iterdir()
        return folder

    def npm(self, name: str) -> Path:
        version, expected = NPM[name]

        def fetch(folder: Path) -> None:
            self.tool("npm", "pack", "--silent", f"{name}@{version}", cwd=folder)
            (archive,) = folder.iterdir()
            if base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != expected:
                raise SystemExit(f"{name} {version} is not the file that is pinned")
            shutil.unpack_archive(archive, folder)
            archive.unlink()

        return self.made(name, NPM[name], fetch) / "package"
