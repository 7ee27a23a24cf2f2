"""What Tab offers."""

import os
import subprocess
import sys

import pytest

from movetext.cli import main


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("con", "plain,convert"),
        ("convert --to des", "plain,descriptive"),
        ("convert --from-lang de", "plain,de"),
        ("convert a.pgn gam", "file,gam"),
        ("repair sl", "file,sl"),
        ("scan a.jpg --pairings ro", "file,ro"),
        ("fetch li", "plain,lichess"),
        ("convert --player An", ""),
    ],
)
def test_offers(line, offers):
    asked = {"COMP_WORDS": f"movetext {line}", "COMP_CWORD": str(len(line.split()))}
    environment = os.environ | asked | {"_MOVETEXT_COMPLETE": "bash_complete"}
    answer = subprocess.check_output([sys.executable, "-m", "movetext"], env=environment, text=True)
    assert answer.strip() == offers


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_the_script_asks_movetext(shell, capsys):
    assert main(["completion", shell]) == 0
    assert f"_MOVETEXT_COMPLETE={shell}_complete" in capsys.readouterr().out
