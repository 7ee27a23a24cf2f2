"""A missing extra gets the command that installs it, however movetext was installed."""

import json
import sys

import pytest

from movetext.errors import MissingExtraError, require

WHEEL = {"url": "file:///downloads/movetext.whl", "archive_info": {}}
GIT = {"url": "https://example.org/movetext", "vcs_info": {"vcs": "git", "commit_id": "abc123"}}
CLONE = {"url": "file:///code/movetext", "dir_info": {"editable": True}}


@pytest.mark.parametrize(
    ("origin", "receipt", "advice"),
    [
        (WHEEL, "pyvenv.cfg", 'run: pip install "movetext[web] @ file:///downloads/movetext.whl"'),
        (
            WHEEL,
            "pipx_metadata.json",
            'run: pipx install --force "movetext[all] @ file:///downloads/movetext.whl"',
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
