"""EPD: four FEN fields, then operations such as `bm Nf3; id "test 1";`."""

from __future__ import annotations

import re

_OPERATION = re.compile(r'([A-Za-z]\w*)\s*((?:"[^"]*"|[^;"])*)(?:;|$)')


def split_epd(text: str) -> tuple[str, dict[str, str]]:
    """Return the FEN and the operations of an EPD line. A plain FEN comes back as it is."""
    match = re.fullmatch(r"\s*((?:\S+\s+){3}[^\s;]+(?:\s+\d+){0,2})[\s;]+([A-Za-z]\w*[ ;].*)", text, re.S)
    if not match:
        return text.strip().rstrip(";"), {}
    operations = {name: operand.strip().strip('"') for name, operand in _OPERATION.findall(match[2])}
    fields = match[1].split()
    if len(fields) == 4:
        fields += [operations.get("hmvc", "0"), operations.get("fmvn", "1")]
    return " ".join(fields), operations
