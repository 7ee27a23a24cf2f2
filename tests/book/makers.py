"""Small documents of each kind."""

import io
import zipfile

from reportlab.pdfgen.canvas import Canvas

WORD = 'xmlns:w="w" xmlns:r="r" xmlns:a="a"'


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def epub(*chapters, files=()):
    items = "".join(f'<item id="c{n}" href="text/c{n}.xhtml"/>' for n in range(len(chapters)))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="O/book.opf"/></container>',
            "O/book.opf": f'<package xmlns:dc="dc"><dc:title>A Book</dc:title>{items}<spine>{spine}</spine></package>',
            **{f"O/text/c{n}.xhtml": f"<html><body>{body}</body></html>" for n, body in enumerate(chapters)},
            **dict(files),
        }
    )


def docx(body, files=()):
    document = f"<w:document {WORD}><w:body>{body}</w:body></w:document>"
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document, **dict(files)})


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def pdf(*pages):
    """Each page lists (x, y from the top, text or picture, font, size); the last two may be left out."""
    canvas = Canvas(file := io.BytesIO(), pagesize=(420, 600))
    for page in pages:
        for x, y, thing, *style in page:
            if isinstance(thing, str):
                canvas.setFont(*(style or ("Times-Roman", 10)))
                canvas.drawString(x, 600 - y, thing)
            else:
                canvas.drawInlineImage(thing, x, 600 - y - 150, 150, 150)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def column(x, y, text):
    return [(x, y + 12 * index, line) for index, line in enumerate(text.split("\n"))]
