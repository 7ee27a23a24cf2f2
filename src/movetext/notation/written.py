"""The written move, which `rules` defines so that a `Position` can read one too."""

from movetext.rules.written import *  # noqa: F403
