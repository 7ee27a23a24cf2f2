"""Runs OpenCV's generator of Python bindings on some names only.

usage: opencv_bindings.py MODULES OUTPUT NAME...
"""

from __future__ import annotations

import sys
from importlib import import_module
from typing import Any

_HEADERS = (
    "core/include/opencv2/core.hpp",
    "core/include/opencv2/core/base.hpp",
    "core/include/opencv2/core/utility.hpp",
    "imgproc/include/opencv2/imgproc.hpp",
    "geometry/include/opencv2/geometry/2d.hpp",
    "geometry/include/opencv2/geometry/3d.hpp",
    "objdetect/include/opencv2/objdetect/graphical_code_detector.hpp",
    "objdetect/include/opencv2/objdetect.hpp",
)
_METHODS = {
    "Algorithm": (),
    "GraphicalCodeDetector": ("detectAndDecode",),
    "LineSegmentDetector": ("detect",),
    "QRCodeDetector": ("QRCodeDetector",),
    "QRCodeDetectorAruco": ("QRCodeDetectorAruco",),
}


def _is_wanted(declaration: list[Any], names: list[str]) -> bool:
    *kind, path = declaration[0].split()
    owner, _, name = path.removeprefix("cv.").rpartition(".")
    if kind[:1] in (["class"], ["struct"]):
        return not owner and name in _METHODS
    if kind:  # constants cost next to nothing
        return not owner
    return "Params" not in str(declaration[3]) and name in (_METHODS.get(owner, ()) if owner else names)


def main(modules: str, output: str, *names: str) -> None:
    sys.path.insert(0, f"{modules}/python/src2")
    sys.dont_write_bytecode = True
    parsing: Any = import_module("hdr_parser")

    class Parser(parsing.CppHeaderParser):
        def parse(self, *arguments: Any, **options: Any) -> list[Any]:
            self._generate_umat_decls = self._generate_gpumat_decls = False
            return [one for one in super().parse(*arguments, **options) if _is_wanted(one, list(names))]

    parsing.CppHeaderParser = Parser
    defines = {"CV_VERSION_MAJOR": 5, "OPENCV_ABI_COMPATIBILITY": 500}
    import_module("gen2").PythonWrapperGenerator().gen([f"{modules}/{h}" for h in _HEADERS], output, defines)


if __name__ == "__main__":
    main(*sys.argv[1:])
