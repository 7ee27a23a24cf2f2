"""Read the QR code above a table."""

from __future__ import annotations

import cv2
import numpy as np

from movetext.vision.scoresheet.arrays import Array, resized

_WIDTHS = (1800, 2700, 1200)  # the detector fails at some sizes and succeeds at others


def read_code(page: Array, corners: Array) -> str:
    """The code's text, or "". `corners` outline the header on the page, clockwise from its top left."""
    corners = corners.astype(np.float32)
    across, down = (float(np.linalg.norm(corners[at] - corners[0])) for at in (1, 3))
    for width in _WIDTHS:
        height = int(np.clip(width * down / max(across, 1), 32, width))
        scale = min(1.0, 1.3 * width / max(across, 1))
        target = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
        warp = cv2.getPerspectiveTransform(corners * np.float32(scale), target)
        header = cv2.warpPerspective(
            resized(page, scale),
            warp,
            (width, height),
            flags=cv2.INTER_CUBIC,
            borderMode=cv2.BORDER_REPLICATE,
        )
        header = header[:, width // 2 :]  # ours stands at the right
        paper = cv2.blur(cv2.dilate(header, np.ones((61, 61), np.uint8)), (61, 61))
        header = cv2.divide(header, paper, scale=255)
        for detector in (cv2.QRCodeDetectorAruco(), cv2.QRCodeDetector()):
            try:
                text, outline, _ = detector.detectAndDecode(header)
            except (cv2.error, UnicodeDecodeError):  # somebody else's code, or a pattern that looks like one
                return ""
            if text or (outline is None and width == _WIDTHS[0] and not _has_dark_patch(header)):
                return text
    return ""


def _has_dark_patch(header: Array) -> bool:
    side = header.shape[1] // 6
    return bool(cv2.blur(header, (side, side)).min() < 175)
