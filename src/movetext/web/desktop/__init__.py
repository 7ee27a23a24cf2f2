"""The app as a double click starts it, with no terminal.

A launcher starts the host, which serves the pages, unless one runs already. It then opens the browser
and ends, as macOS would not start a program a second time while it runs.
"""
