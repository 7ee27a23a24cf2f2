"""Find the evenly spaced rules of a form, and follow them where the paper bends."""

from __future__ import annotations

from bisect import bisect

import cv2
import numpy as np

from movetext.vision.scoresheet.arrays import Array, peaks, sample, smooth

STRIP = 32
"""Rules are followed through upright strips of this many pixels."""
REACH = 20
"""How far above and below a pixel `rule_strength` looks."""
_LOWEST, _HIGHEST = 14, 170  # a row's height in pixels
_FEWEST_RULES = 4
_STRONG = 0.55  # of a line's gain, which is 0.75 at most


def rule_strength(ink: Array, paper: Array) -> Array:
    """From 0 to 1: is there a thin level line, or a level edge of shading? Both pictures are used up."""
    # In place: to get memory for a page takes longer than these sums do.
    level: Array = cv2.morphologyEx(smooth(ink, 3, 0.8), cv2.MORPH_OPEN, np.ones((1, 25), np.uint8), ink)
    shading = cv2.morphologyEx(level, cv2.MORPH_OPEN, np.ones((11, 1), np.uint8))
    paper -= shading
    level -= shading
    del shading
    edge = cv2.Sobel(smooth(paper, 0, 1.5), cv2.CV_32F, 0, 1, paper, scale=1 / 8)
    level += np.abs(edge, out=edge)
    level -= 0.008
    strength: Array = np.maximum(level, 0, out=level)
    strength /= np.add(strength, 0.06, out=edge)
    return strength


def straighten(profiles: Array, reach: int, window: float) -> Array:
    """How far each point of each profile lies from its place in the strongest one.

    Works outwards from that one, matching every profile to the straightened ones before it.
    """
    count, length = profiles.shape
    places, trials = np.arange(length), np.arange(-reach, reach + 0.1, 0.5)[:, None]
    start = int(np.argmax(smooth(profiles.sum(1), count / 8)))
    shifts = np.zeros(profiles.shape, np.float32)
    for step in (1, -1):
        template, drift = profiles[start].copy(), np.zeros(length)
        for at in range(start + step, count if step > 0 else -1, step):
            expected = shifts[at - step] + drift
            tried = sample(profiles[at : at + 1], places + expected + trials, np.zeros(1))
            match = smooth(tried * template, window)
            change = trials[np.argmax(match * (1 - 0.03 * np.abs(trials)) - 1e-4 * np.abs(trials), 0), 0]
            trust = match.max(0)
            change = smooth(change * trust, window / 2) / (smooth(trust, window / 2) + 0.002)
            shifts[at], drift = expected + change, 0.85 * (drift + 0.4 * change)
            template = 0.75 * template + 0.25 * np.interp(places + shifts[at], places, profiles[at])
    return shifts


def find_rules(strength: Array) -> tuple[Array, Array] | None:
    """The heights of the rules, and the shift of every height in every strip."""
    height, width = strength.shape
    strips = cv2.resize(strength, (max(1, width // STRIP), height), interpolation=cv2.INTER_AREA).T.copy()
    shifts = straighten(strips, 4, 70)
    straight = sample(strips, np.arange(height) + shifts, np.arange(len(strips))[:, None])
    profile = smooth(straight.mean(0), 1)
    profile -= cv2.morphologyEx(profile[None], cv2.MORPH_OPEN, np.ones((1, 21), np.uint8))[0]
    found = peaks(profile, max(0.01, 0.1 * float(profile.max())), 5)
    if len(found) < _FEWEST_RULES:
        return None
    typical = float(np.median(np.sort(profile[found])[-12:]))
    rules = _even_chain(found, np.minimum(profile[found] / typical, 1) - 0.25)
    if len(rules) < _FEWEST_RULES:
        return None
    return np.array(rules), shifts


def _even_chain(heights: list[int], gains: Array) -> list[float]:
    """The strongest series of lines whose spacing changes slowly, with up to two lost lines filled in."""
    # For each line, the best chains that end there, from the strongest: score, last spacing, heights.
    chains: list[list[tuple[float, float, list[float]]]] = []
    lines_and_gains = list(zip(heights, gains.tolist(), strict=True))
    strong = [line for line in lines_and_gains if line[1] > _STRONG]
    for height, gain in lines_and_gains:
        ending = []
        for before in range(len(chains) - 1, -1, -1):
            distance = height - heights[before]
            if distance > 3 * _HIGHEST:
                break
            # Every other rule of two sheets makes a longer series than all the rules of one.
            halfway = (
                bisect(strong, (height - 0.55 * distance, 1)),
                bisect(strong, (height - 0.45 * distance, 0)),
            )
            passed_over = sum(worth for _, worth in strong[slice(*halfway)])
            for rows in (1, 2, 3):
                spacing = distance / rows
                if not _LOWEST <= spacing <= _HIGHEST:
                    continue
                score, chain = float(gains[before]), [float(heights[before])]
                for earlier, last, lines in chains[before]:
                    if earlier <= score:
                        break
                    change = abs(spacing - last) / last
                    if change < 0.25 and earlier - 25 * change**2 > score:
                        score, chain = earlier - 25 * change**2, lines
                added = [height - spacing * lost for lost in range(rows - 1, -1, -1)]
                ending.append((score + gain - passed_over - 0.3 * (rows - 1), spacing, chain + added))
        chains.append(sorted(ending, key=lambda chain: -chain[0]))
    return max((chain for ending in chains for chain in ending), default=(0, 0, []))[2]
