"""Let a result show itself in a notebook, without knowing how it is drawn."""

from importlib import import_module

renderer = ""
"""The module with `notebook_html` and `notebook_png`. The package names it, and it is imported on first use."""


class Displayed:
    __slots__ = ()

    def _repr_html_(self) -> str | None:
        return import_module(renderer).notebook_html(self)

    def _repr_png_(self) -> bytes | None:
        return import_module(renderer).notebook_png(self)
