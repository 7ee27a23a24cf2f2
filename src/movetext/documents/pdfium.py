"""The one lock for pdfium, which is not thread-safe even across documents."""

import threading

LOCK = threading.RLock()
