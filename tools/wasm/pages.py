"""Lays out the site: the page, its service worker, the app under its version, and the parts in pieces."""

from __future__ import annotations

import base64
import hashlib
import html
import json
import re
from pathlib import Path
from urllib.parse import urlsplit

from wasm import notices
from wasm.parts import AT_THE_START, PACKAGE, Files, Part, all_parts, fingerprint_of, tree
from wasm.sources import Cache, fingerprint

_HERE = Path(__file__).parent
_STATIC = PACKAGE / "web" / "static"
_PIECE = 1 << 20  # a worker that stands still for a download can only report between pieces
_SITES = "https://lichess.org https://api.chess.com"
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob: {sites}; "
    "img-src 'self' data: blob:; style-src 'self'; style-src-attr 'unsafe-inline'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
_COLOURS = {"theme_color": "#22665a", "background_color": "#f6f4ee"}


def _as_module(content: object) -> bytes:
    return f"export default {json.dumps(content)};\n".encode()


def _runtimes(cache: Cache) -> Files:
    """As .js, since not every server knows .mjs."""
    pyodide = cache.npm("pyodide")
    loader = (cache.npm("onnxruntime-web") / "dist" / "ort-wasm-simd-threaded.mjs").read_bytes()
    # It would reserve 4 GB, which iOS is reported to refuse.
    if loader.count(b"maximum:65536") != 1:
        raise SystemExit("ONNX Runtime's loader no longer names its memory as expected")
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    return {
        "site/runtime/pyodide.js": (pyodide / "pyodide.mjs").read_bytes().split(b"//# sourceMappingURL")[0],
        "site/runtime/pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "site/runtime/lock.js": _as_module(lock | {"packages": {}}),
        "site/runtime/onnxruntime.js": loader.replace(b"maximum:65536", b"maximum:8192"),
    }


def _index(app: str, files: Files, base_url: str) -> str:
    page = re.sub(r'(?<=[" ])(href|src)="(?!#)', rf'\1="{app}/', (_STATIC / "index.html").read_text("utf-8"))
    sites = urlsplit(base_url)._replace(path="", query="", fragment="").geturl() or _SITES
    policy = html.escape(_POLICY.format(sites=sites), quote=False)
    of_the_page = (name for name in files if name.endswith(".js") and not name.startswith("site/"))
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="movetext-site">',
        '<meta name="referrer" content="same-origin">',
        f'<meta name="theme-color" content="{_COLOURS["theme_color"]}">',
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="{app}/site/icon-180.png">',
    ]
    # Else each level of imports would wait for the one before.
    preloads = "".join(f'  <link rel="modulepreload" href="{app}/{name}">\n' for name in of_the_page)
    page = page.replace("  <title>", "".join(f"  {line}\n" for line in head) + "  <title>")
    return page.replace("</head>", f"{preloads}</head>")


def _manifest(app: str) -> bytes:
    icons = [
        {"src": f"{app}/icon.svg", "sizes": "any", "type": "image/svg+xml"},
        *(
            {"src": f"{app}/site/icon-512.png", "sizes": "512x512", "type": "image/png", "purpose": purpose}
            for purpose in ("any", "maskable")
        ),
    ]
    manifest = {"name": "movetext", "start_url": "./", "scope": "./", "display": "standalone", "icons": icons}
    return json.dumps(manifest | _COLOURS, indent=2).encode()


def _pieces(part: Part) -> Files:
    cuts = (part.content[at : at + _PIECE] for at in range(0, len(part.content), _PIECE))
    return {f"parts/{fingerprint(at, cut)}.bin": cut for at, cut in enumerate(cuts)}


def site(cache: Cache, base_url: str, download: str) -> Files:
    """The two files that name a version come last."""
    parts, own = all_parts(cache)
    pieces = {name: _pieces(part) for name, part in parts.items()}
    listed = {
        name: {
            "size": len(part.content),
            "pieces": list(pieces[name]),
            "modules": [] if name in AT_THE_START else part.modules,
        }
        for name, part in parts.items()
    }
    own |= tree(_STATIC) | _runtimes(cache)
    own |= {f"site/{icon.name}": icon.read_bytes() for icon in sorted(_HERE.glob("*.png"))}
    own["site/built.js"] = _as_module({"parts": listed, "baseUrl": base_url, "download": download})
    own["NOTICES.txt"] = notices.text(
        cache, [name for part in parts.values() for name in part.files]
    ).encode()
    service_worker = own.pop("site/service-worker.js")
    app = f"app-{fingerprint_of(own)}"
    files = {f"{app}/{name}": content for name, content in own.items()}
    first = [*files, *(piece for name in AT_THE_START for piece in pieces[name])]
    files |= {path: piece for some in pieces.values() for path, piece in some.items()}
    page = _index(app, own, base_url)
    hashes = {path: base64.b64encode(hashlib.sha256(one).digest()).decode() for path, one in files.items()}
    built = {"page": page, "hashes": hashes, "first": first, "parts": {n: list(p) for n, p in pieces.items()}}
    return files | {
        "manifest.json": _manifest(app),
        "index.html": page.encode(),
        "service-worker.js": f"const BUILT = {json.dumps(built)};\n".encode() + service_worker,
    }
