"""The text of a PDF."""

from __future__ import annotations

import re

from movetext.errors import InputError, require


def pdf_text(data: bytes) -> str:
    pdfium = require("vision", "pypdfium2")
    try:
        with pdfium.PdfDocument(data) as document:
            pages = [page.get_textpage().get_text_bounded() for page in document]
    except pdfium.PdfiumError as error:
        raise InputError(f"the PDF cannot be opened: {error}") from error
    if not any(page.strip() for page in pages):
        raise InputError(
            "the PDF has no text, only pictures. For a book, add text with an OCR program such as OCRmyPDF "
            "(ocrmypdf in.pdf out.pdf); for scoresheets or diagrams, use movetext scan or movetext diagram"
        )
    # A page number between two moves would pass for a move number.
    return "\n".join(re.sub(r"\A\s*\d+[ \r]*\n|\n *\d+\s*\Z", "\n", page) for page in pages) + "\n"
