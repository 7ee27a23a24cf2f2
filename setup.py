"""Builds the C kernel; everything else is in pyproject.toml."""

import sys
from glob import glob

from setuptools import Extension, setup

WINDOWS = sys.platform == "win32"

setup(
    ext_modules=[
        Extension(
            "movetext.rules._kernel",
            sources=sorted(glob("kernel/*/*.c")),
            depends=sorted(glob("kernel/**/*.h", recursive=True)),
            extra_compile_args=["/std:c11"] if WINDOWS else ["-std=c11", "-O3", "-fvisibility=hidden"],
            libraries=[] if WINDOWS else ["m"],
        )
    ]
)
