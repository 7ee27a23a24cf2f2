"""`Enum` and `auto`, for names in hot loops: Python 3.11 takes five times as long to find a real member."""

from typing import TYPE_CHECKING

__all__ = ["Enum", "auto"]

if TYPE_CHECKING:
    from enum import Enum, auto
else:
    Enum = object

    class auto:
        def __set_name__(self, owner, name):
            self.owner, self.name = owner, name

        def __reduce__(self):
            return getattr, (self.owner, self.name)

        def __repr__(self):
            return f"{self.owner.__name__}.{self.name}"
