"""Builds the app for this system into FOLDER/movetext, and tries it. It needs the extra `app`."""

from __future__ import annotations

import argparse
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import movetext

HERE = Path(__file__).parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
PROGRAM = {"windows": "movetext.exe", "macos": "movetext.app/Contents/MacOS/movetext"}.get(SYSTEM, "movetext")


def build(app: Path) -> None:
    app.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=app.parent) as scratch:
        made = Path(scratch, "dist")
        places = ["--distpath", str(made), "--workpath", str(Path(scratch, "work"))]
        command = [
            sys.executable,
            "-m",
            "PyInstaller",
            "--log-level=WARN",
            *places,
            str(HERE / "movetext.spec"),
        ]
        if subprocess.run(command).returncode:
            raise SystemExit("PyInstaller failed")
        if (app / "Licences.txt").exists():
            shutil.rmtree(app)
        if SYSTEM == "macos":
            app.mkdir()
            (made / "movetext.app").rename(app / "movetext.app")
        else:
            (made / "movetext").rename(app)
        (made / "Licences.txt").rename(app / "Licences.txt")
    shutil.copy(HERE / "Read me.txt", app)


def pack(app: Path) -> Path:
    machine = platform.machine().lower().replace("amd64", "x86_64")
    stem = app.absolute().with_name(f"movetext-{movetext.__version__}-app-{SYSTEM}-{machine}")
    if SYSTEM == "macos":  # a bundle has links and signatures, which Python's zip files lose
        subprocess.run(["ditto", "-c", "-k", "--keepParent", str(app), f"{stem}.zip"], check=True)
        return Path(f"{stem}.zip")
    return Path(
        shutil.make_archive(str(stem), "zip" if SYSTEM == "windows" else "gztar", app.parent, app.name)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--pack", action="store_true", help="also pack it, for a release")
    options = parser.parse_args()
    app = options.folder / "movetext"
    if app.exists() and not (app / "Licences.txt").exists():
        parser.error(f"{app} is in the way, and is no earlier build")
    build(app)
    if subprocess.run([sys.executable, str(HERE / "smoke.py"), str(app / PROGRAM)]).returncode:
        raise SystemExit("the app was built, but failed its trial")
    print(pack(app) if options.pack else app)


if __name__ == "__main__":
    main()
