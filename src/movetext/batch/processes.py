"""Runs work that holds the GIL in other processes, while threads wait for it.

They are plain child processes. Those of `multiprocessing` would fork a process with threads, or else
run the user's script again, which need not be ready for that.
"""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from subprocess import Popen

Result = TypeVar("Result")

_CHILD = "import sys; sys.path[:] = sys.argv[1:]; from movetext.batch.processes import serve; serve()"
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
_WORTH_A_CHILD = 300_000
"""Bytes of text, which take Python a few times as long as a child takes to start."""


class Processes:
    """A child starts only when a second thread has such work, and never for a small input."""

    def __init__(self) -> None:
        self._here = threading.Lock()
        self._idle: list[Popen[bytes]] = []
        self._all: list[Popen[bytes]] = []
        self._usable = bool(sys.executable) and not getattr(sys, "frozen", False)
        self._closed, self._bytes = False, 0

    def run(self, size: int, function: Callable[..., Result], *arguments: Any) -> Result:
        """The function, its arguments and its result must pickle. `size` is the length of the text."""
        self._bytes += size
        if self._here.acquire(blocking=False):
            try:
                return function(*arguments)
            finally:
                self._here.release()
        if self._usable and self._bytes > _WORTH_A_CHILD:
            import pickle

            try:
                result: Result = self._in_child(function, arguments)
                return result
            except (OSError, EOFError, ValueError, pickle.PickleError):
                if self._closed:
                    raise
                # If the work itself was at fault, it fails again below, with its own error.
                self._usable = False
        return function(*arguments)

    def _child(self) -> Popen[bytes]:
        from subprocess import DEVNULL, PIPE, Popen

        with suppress(IndexError):
            return self._idle.pop()
        command = [sys.executable, "-c", _CHILD, *map(str, sys.path)]
        self._all.append(child := Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL))
        return child

    def _in_child(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        import pickle

        child = self._child()
        assert child.stdin and child.stdout
        pickle.dump((function, arguments), child.stdin)
        child.stdin.flush()
        result = pickle.load(child.stdout)
        self._idle.append(child)
        return result

    @contextmanager
    def running(self) -> Iterator[None]:
        """Ends the children afterwards, so that no thread waits for one."""
        try:
            yield
        finally:
            self._usable, self._closed = False, True
            for child in self._all:
                child.kill()

    def close(self) -> None:
        """For when no thread uses them any more."""
        for child in self._all:
            with suppress(OSError), child:
                pass


def serve() -> None:
    """A child's life. It ends with its parent's end of the pipe."""
    import gc
    import pickle

    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    while True:
        function, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(function(*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()
