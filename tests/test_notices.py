"""The app's build refuses GPL code."""

import runpy
from pathlib import Path

import pytest

NOTICES = runpy.run_path(str(Path(__file__).parents[1] / "tools" / "app" / "notices.py"))


@pytest.mark.parametrize(
    ("name", "content", "is_gpl"),
    [
        ("libx265-4883ecb5.so.217", b"", True),
        ("libreadline.so.8", b"", True),
        ("libavcodec.61.dylib", b"libavcodec license: GPL version 3 or later", True),
        ("libavcodec.61.dylib", b"libavcodec license: LGPL version 2.1 or later", False),
        ("libde265-90fb0ce1.so.0", b"", False),
    ],
)
def test_gpl_libraries_stop_the_build(name, content, is_gpl, tmp_path):
    (library := tmp_path / name).write_bytes(content)
    assert NOTICES["is_gpl"](library) == is_gpl
    if is_gpl:
        with pytest.raises(SystemExit, match="GPL code"):
            NOTICES["text"]([library], tmp_path)
