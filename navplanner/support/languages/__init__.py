"""Every phrase of directions, terminal text, pages and notes. A new language is one more module, listed here."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from navplanner.support.languages.messages import Messages

# As in OpenStreetMap's name:<code> tags.
CODES = ["en", "de", "es", "fr", "pt", "zh"]


@cache
def _load(code: str) -> Messages:
    if code not in CODES:
        raise KeyError(code)
    return import_module(f"{__name__}.{code}").MESSAGES


class _Languages(Mapping[str, Messages]):
    """Each is imported on first use, so that start-up does not grow with their number."""

    __getitem__ = staticmethod(_load)  # directions ask several times for each route

    def __contains__(self, code: object) -> bool:
        return code in CODES

    def __iter__(self) -> Iterator[str]:
        return iter(CODES)

    def __len__(self) -> int:
        return len(CODES)


LANGUAGES = _Languages()
