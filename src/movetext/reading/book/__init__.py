"""What a book adds to prose: diagrams, captions, headings, footnotes and pages."""
