"""OpenCV, with only the functions that movetext calls."""

from __future__ import annotations

import re
from pathlib import Path

from wasm.compiler import Unit, compiled, configured, headers, linked, python_headers
from wasm.sources import ROOT, Cache

# A function from any other file is a missing symbol, which stops the build.
_FILES = {
    "core": """algorithm alloc arithm arithm.dispatch arithm_expr batch_distance broadcast buffer_area
        channels check convert.dispatch convert_scale.dispatch copy count_non_zero.dispatch dxt
        has_non_zero.dispatch kmeans lapack logger lut lut.dispatch math.dispatch mathfuncs
        mathfuncs_core.dispatch matmul.dispatch matrix matrix_decomp matrix_expressions matrix_iterator
        matrix_operations matrix_transform matrix_wrap mean.dispatch merge.dispatch minmax.dispatch
        norm.dispatch ocl parallel parallel/parallel rand softfloat split.dispatch stat.dispatch
        sum.dispatch system tables types umatrix utils/logtagconfigparser utils/logtagmanager""",
    "geometry": "approx convhull fundam geometry levmarq linefit moments ptsetreg rotcalipers shapedescr",
    "imgproc": """box_filter.dispatch color color_rgb.dispatch connectedcomponents contours_approx
        contours_common contours_new contours_truco cornersubpix deriv distransform drawing filter.dispatch
        floodfill imgwarp lsd morph.dispatch pyramids resize samplers smooth.dispatch sumpixels.dispatch
        tables templmatch thresh""",
    "objdetect": """aruco/aruco_detector aruco/aruco_dictionary aruco/aruco_utils graphical_code_detector
        qrcode qrcode_encoder""",
}
# These are only linked to, from branches that movetext does not take.
_SELDOM_RUN = {
    "core": """persistence persistence_base64_encoding persistence_json persistence_types persistence_xml
        persistence_yml reduce.dispatch reduce_nd""",
    "geometry": "rho",
    "imgproc": "color_hsv.dispatch color_lab color_oklab color_yuv.dispatch contours_link demosaicing",
    "objdetect": "aruco/apriltag/apriltag_quad_thresh aruco/apriltag/zmaxheap",
}
_MODULES = (*_FILES, "flann", "features")
_BINDINGS = ("cv2", "cv2_convert", "cv2_numpy", "cv2_util")
_OPENCL = ("ocl.hpp", "ocl_genbase.hpp", "opencl/ocl_defs.hpp")


def source(cache: Cache) -> Path:
    return cache.sdist("opencv-python-headless") / "opencv"


def zlib_headers(cache: Cache) -> tuple[str, str]:
    """The library itself is Pyodide's."""
    zlib = source(cache) / "3rdparty" / "zlib"
    return f"-I{zlib}", f"-I{headers(cache, 'zlib', {'zconf.h': configured(zlib / 'zconf.h.in', {})})}"


def names_used() -> list[str]:
    texts = (file.read_text("utf-8") for file in (ROOT / "src").rglob("*.py"))
    return sorted({name for text in texts for name in re.findall(r"\bcv2\.(\w+)", text)})


def _configuration(modules: Path) -> dict[str, str]:
    texts = {
        "cvconfig.h": "#define CV_ENABLE_INTRINSICS\n",
        "cv_cpu_config.h": "#define CV_CPU_BASELINE_FEATURES 0\n#define CV_CPU_DISPATCH_FEATURES 0\n",
        "opencv2/opencv_modules.hpp": "".join(f"#define HAVE_OPENCV_{one.upper()}\n" for one in _MODULES),
        "custom_hal.hpp": "",
        "opencv_data_config.hpp": "",
        "version_string.inc": '""\n',
        "pyopencv_custom_headers.h": f'#include "{modules}/objdetect/misc/python/pyopencv_objdetect.hpp"\n',
    }
    for module in _FILES:
        texts[f"opencl_kernels_{module}.hpp"] = "".join(f'#include "opencv2/core/{h}"\n' for h in _OPENCL)
        for file in sorted((modules / module / "src").glob("*.simd.hpp")):
            name = file.name.replace(".simd.", ".simd_declarations.")
            texts[f"{module}/{name}"] = "#define CV_CPU_DISPATCH_MODES_ALL BASELINE\n"
    return texts


def _bindings(cache: Cache, modules: Path) -> Path:
    generator, names = Path(__file__).with_name("opencv_bindings.py"), names_used()
    return cache.made(
        "opencv-bindings",
        (modules, names, generator.read_bytes()),
        lambda folder: cache.tool("python", "-P", generator, modules, folder, *names),
    )


def module(cache: Cache) -> Path:
    modules = source(cache) / "modules"
    generated = headers(cache, "opencv", _configuration(modules))
    common = (
        *("-std=c++17", "-O2", "-fsigned-char", "-fvisibility-inlines-hidden", "-D_USE_MATH_DEFINES"),
        *("-DOPENCV_DISABLE_THREAD_SUPPORT=1", "-DOPENCV_HAVE_FILESYSTEM_SUPPORT=0", f"-I{generated}"),
        *(f"-I{modules / one / 'include'}" for one in _MODULES),
    )
    own = {
        one: (*common, "-D__OPENCV_BUILD=1", f"-I{generated / one}", f"-I{modules / one / 'src'}")
        for one in _FILES
    }
    # Without timestamps, a cache that was restored from an archive still takes them.
    as_header = ("-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp", "-x", "c++-header")
    precompiled = compiled(
        cache, [Unit(modules / one / "src" / "precomp.hpp", (*own[one], *as_header)) for one in _FILES]
    )
    binding = (
        *(*common, "-Os", "-DCVPY_DYNAMIC_INIT", "-DPYTHON3_LIMITED_API_VERSION=0x03070000"),
        *("-include", "opencv2/core.hpp", "-include", "opencv2/geometry/mst.hpp"),
        f"-I{python_headers(cache)}",
        f"-I{cache.wheel('numpy') / 'numpy' / '_core' / 'include'}",
        f"-I{_bindings(cache, modules)}",
    )
    units = [Unit(modules / "python" / "src2" / f"{name}.cpp", binding) for name in _BINDINGS]
    for (one, names), header in zip(_FILES.items(), precompiled, strict=True):
        flags = (*own[one], "-include-pch", str(header))
        units += [Unit(modules / one / "src" / f"{name}.cpp", flags) for name in names.split()]
        units += [
            Unit(modules / one / "src" / f"{name}.cpp", (*flags, "-O1", *zlib_headers(cache)))
            for name in _SELDOM_RUN[one].split()
        ]
    absent = Path(__file__).with_name("opencv_absent.cpp")
    objects = compiled(cache, units) + compiled(cache, [Unit(absent, common)], absent.read_bytes())
    return linked(cache, "cv2", objects)
