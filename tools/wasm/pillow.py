"""Pillow, with the JPEG, TIFF and WebP libraries that OpenCV's sources hold."""

from __future__ import annotations

from pathlib import Path

from wasm import opencv
from wasm.compiler import Unit, compiled, configured, headers, linked, python_headers
from wasm.sources import SDISTS, Cache

_IMAGING = "_imaging decode encode map display outline path"
# libjpeg-turbo is compiled once for each depth of a sample.
_JPEG_16 = """jcapistd jccolor jcdiffct jclossls jcmainct jcprepct jcsample jdapistd jdcolor jddiffct jdlossls
    jdmainct jdpostct jdsample jutils"""
_JPEG_12 = f"""{_JPEG_16} jccoefct jcdctmgr jdcoefct jddctmgr jdmerge jfdctfst jfdctint jidctflt jidctfst
    jidctint jidctred jquant1 jquant2"""
_JPEG_8 = f"""{_JPEG_12} jaricom jcapimin jcarith jchuff jcicc jcinit jclhuff jcmarker jcmaster jcomapi
    jcparam jcphuff jctrans jdapimin jdarith jdatadst jdatasrc jdhuff jdicc jdinput jdlhuff jdmarker jdmaster
    jdphuff jdtrans jerror jfdctflt jmemmgr jmemnobs jpeg_nbits"""
_JPEG_SETTINGS = {
    **dict.fromkeys(("C_ARITH_CODING_SUPPORTED", "D_ARITH_CODING_SUPPORTED", "HAVE_BUILTIN_CTZL"), 1),
    "JPEG_LIB_VERSION": 62,
    "VERSION": "3.1.2",
    "LIBJPEG_TURBO_VERSION_NUMBER": 3001002,
    "INLINE": "inline",
    "SIZE_T": 4,
}
_TIFF_FEATURES = """CCITT_SUPPORT JPEG_SUPPORT LZW_SUPPORT OJPEG_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT
    SUBIFD_SUPPORT CHECK_JPEG_YCBCR_SUBSAMPLING DEFAULT_EXTRASAMPLE_AS_ALPHA STRIPCHOP_DEFAULT HAVE_ASSERT_H
    HAVE_FCNTL_H HAVE_FSEEKO HAVE_IEEEFP HAVE_STRINGS_H HAVE_SYS_TYPES_H HAVE_UNISTD_H"""
_TIFF_SETTINGS = {
    **dict.fromkeys(_TIFF_FEATURES.split(), 1),
    **{f"TIFF_{sign.upper()}INT{n}_T": f"{sign}int{n}_t" for sign in ("", "u") for n in (8, 16, 32, 64)},
    "TIFF_SSIZE_T": "int32_t",
    "SIZEOF_SIZE_T": 4,
    "HOST_BIG_ENDIAN": 0,
    "TIFF_MAX_DIR_COUNT": 1 << 20,
    "LIBTIFF_MAJOR_VERSION": 4,
    "LIBTIFF_MINOR_VERSION": 7,
    "LIBTIFF_MICRO_VERSION": 2,
    "LIBTIFF_VERSION": "4.7.2",
    "LIBTIFF_RELEASE_DATE": 20260627,
    "STRIP_SIZE_DEFAULT": 8192,
}
_OTHER_PROCESSORS = ("_sse2", "_sse41", "_avx2", "_neon", "_msa", "_mips32", "_mips_dsp_r2")


def _units(folder: Path, names: str, *flags: str) -> list[Unit]:
    return [Unit(folder / f"{name}.c", flags) for name in names.split()]


def modules(cache: Cache) -> dict[str, Path]:
    """By their names in the package PIL."""
    own, others = cache.sdist("pillow") / "src", opencv.source(cache) / "3rdparty"
    jpeg, tiff, webp = others / "libjpeg-turbo", others / "libtiff", others / "libwebp"
    templates = [
        *((file, _JPEG_SETTINGS) for file in sorted(jpeg.glob("*.h.in"))),
        *((file, _TIFF_SETTINGS) for file in sorted(tiff.glob("*.h.cmake.in"))),
    ]
    texts = {file.name.split(".")[0] + ".h": configured(file, values) for file, values in templates}
    folders = (headers(cache, "pillow", texts), jpeg / "src", tiff, webp, webp / "src")
    includes = (*(f"-I{folder}" for folder in folders), *opencv.zlib_headers(cache))
    version = SDISTS["pillow"][0]
    features = ("-DHAVE_LIBJPEG", "-DHAVE_LIBZ", "-DHAVE_LIBTIFF", f'-DPILLOW_VERSION="{version}"')
    flags = ("-O2", *features, *includes, f"-I{python_headers(cache)}")
    units = {
        "_imaging": [
            *_units(own, _IMAGING, *flags),
            *(Unit(file, flags) for file in sorted(own.glob("libImaging/*.c"))),
            *_units(jpeg / "src", _JPEG_8, "-O3", *includes),
            *_units(jpeg / "src", _JPEG_12, "-Oz", "-DBITS_IN_JSAMPLE=12", *includes),
            *_units(jpeg / "src", _JPEG_16, "-Oz", "-DBITS_IN_JSAMPLE=16", *includes),
            *(Unit(one, ("-Os", *includes)) for one in sorted(tiff.glob("*.c")) if one.stem != "tif_win32"),
        ],
        "_imagingmath": _units(own, "_imagingmath", *flags),
        "_webp": [
            *_units(own, "_webp libImaging/Mode", *flags),
            *(
                Unit(file, ("-Os", *includes))
                for file in sorted(webp.rglob("*.c"))
                if not file.stem.endswith(_OTHER_PROCESSORS)
            ),
        ],
    }
    return {name: linked(cache, name, compiled(cache, some)) for name, some in units.items()}
