"""The extras: how to get a missing one, and what they may not do."""

import json
import os
import subprocess
import sys

import pytest

from movetext.errors import MissingExtraError, require

WHEEL = {"url": "https://example.org/movetext.whl", "archive_info": {}}
LOST_WHEEL = {"url": "file:///%C3%A9%201/movetext.whl", "archive_info": {}}
GIT = {"url": "https://example.org/movetext", "vcs_info": {"vcs": "git", "commit_id": "abc123"}}
CLONE = {"url": "file:///code/movetext", "dir_info": {"editable": True}}


@pytest.mark.parametrize(
    ("origin", "receipt", "advice"),
    [
        (WHEEL, "pyvenv.cfg", 'run: pip install "movetext[web] @ https://example.org/movetext.whl"'),
        (
            LOST_WHEEL,
            "pyvenv.cfg",
            f'put the wheel back at {os.path.normpath("/é 1/movetext.whl")}, and run: pip install "movetext[web] @ {LOST_WHEEL["url"]}"',
        ),
        (
            WHEEL,
            "pipx_metadata.json",
            'run: pipx install --force "movetext[all] @ https://example.org/movetext.whl"',
        ),
        (
            GIT,
            "uv-receipt.toml",
            'run: uv tool install --force "movetext[all] @ git+https://example.org/movetext@abc123"',
        ),
        (CLONE, "pyvenv.cfg", 'in the movetext folder, run: pip install ".[web]"'),
    ],
)
def test_advice(origin, receipt, advice, tmp_path, monkeypatch):
    (record := tmp_path / "movetext-9.dist-info").mkdir()
    (record / "METADATA").write_text("Name: movetext\nVersion: 9\n")
    (record / "direct_url.json").write_text(json.dumps(origin))
    (tmp_path / receipt).touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    with pytest.raises(MissingExtraError) as raised:
        require("web", "a_module_that_nobody_has")
    assert str(raised.value) == f'this needs the "web" extra; {advice}'


def test_onnx_runtime_keeps_no_telemetry(tmp_path):
    """With telemetry on, it stores a device's id and its reports under the user's home as it loads."""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), str(tmp_path))
    program = (
        "import os, movetext; assert os.environ['ORT_DISABLE_TELEMETRY'] == '1'\n"
        "from movetext.vision.printed import read_line; import numpy; read_line(numpy.zeros((20, 60), 'uint8'))"
    )
    subprocess.run([sys.executable, "-c", program], env=environment | homes, check=True)
    assert list(tmp_path.iterdir()) == []
