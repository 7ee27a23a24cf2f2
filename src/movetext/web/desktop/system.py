"""What differs among the systems, for a program with no terminal."""

from __future__ import annotations

import ctypes
import os
import shutil
import subprocess
import sys

_MB_ICONWARNING, _MB_SETFOREGROUND = 0x30, 0x10000
_APPLESCRIPT = 'on run argv\ndisplay alert "movetext" message (item 1 of argv)\nend run'
_MESSAGE_BOXES = (
    ("osascript", "-e", _APPLESCRIPT),
    ("zenity", "--warning", "--title=movetext", "--no-markup", "--text"),
    ("kdialog", "--title", "movetext", "--sorry"),
    ("notify-send", "movetext"),
    ("xmessage", "-center"),
)


def alert(message: str) -> None:
    if sys.stderr:
        print(message, file=sys.stderr, flush=True)
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, "movetext", _MB_ICONWARNING | _MB_SETFOREGROUND)
    else:
        for program, *options in _MESSAGE_BOXES:
            if shutil.which(program):
                subprocess.run([program, *options, message], stderr=subprocess.DEVNULL, check=False)
                break


def leave_own_libraries() -> None:
    """PyInstaller points the programs that we start at our libraries, which may break a browser."""
    if not getattr(sys, "frozen", False):
        return
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
    else:
        os.environ.pop("LD_LIBRARY_PATH", None)
