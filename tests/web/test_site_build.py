"""tools/site itself."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from web.harness import build_site

TOOLS = Path(__file__).parents[2] / "tools"


def test_a_missing_symbol_stops_the_build(site_folder, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(TOOLS)
    from wasm import compiler, parts, sources

    code = (
        '__attribute__((visibility("default"))) int PyInit_odd(void) { int absent(void); return absent(); }'
    )
    (source := tmp_path / "odd.c").write_text(code)
    with sources.opened(sources.usual_cache()) as cache:
        module = compiler.linked(cache, "odd", compiler.compiled(cache, [compiler.Unit(source, ())]))
        with pytest.raises(SystemExit, match=r"odd\.so lacks absent"):
            parts.tried(cache, {"odd": {"odd.so": module.read_bytes()}})


def test_the_notices_name_all_that_is_shipped(site_folder):
    (notices,) = site_folder.glob("app-*/NOTICES.txt")
    listed = notices.read_text("utf-8").partition("====")[0].lower()
    for name in [
        "pyodide",
        "python",
        "emscripten",
        "opencv",
        "pillow",
        "libtiff",
        "numpy",
        "pypdfium2",
        "onnxruntime",
        "reportlab",
    ]:
        assert name in listed


def test_a_second_build_replaces_the_site_and_nothing_else(site_folder, tmp_path):
    (tmp_path / "CNAME").write_text("example.org")
    build_site(tmp_path)
    (first,) = tmp_path.glob("app-*")
    (stale := tmp_path / "parts" / "old.bin").touch()
    build_site(tmp_path, "--download", "https://example.org/")
    assert len(list(tmp_path.glob("app-*"))) == 1 and not first.exists() and not stale.exists()
    assert (tmp_path / "CNAME").exists()
    assert sorted(os.listdir(tmp_path / "parts")) == sorted(os.listdir(site_folder / "parts"))


def test_somebody_elses_page_is_not_overwritten(tmp_path):
    (page := tmp_path / "index.html").write_text("Our club")
    done = subprocess.run(
        [sys.executable, TOOLS / "site", tmp_path], capture_output=True, text=True, check=False
    )
    assert done.returncode == 1 and "has index.html of its own" in done.stderr
    assert page.read_text() == "Our club"
