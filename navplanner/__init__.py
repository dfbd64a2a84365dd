"""Search you can read and watch, and routes a driver can follow."""

import lazy_loader

import navplanner.support.fingerprint  # noqa: F401  It notes the state of the source before any is loaded.
from navplanner.support import display as _display

_display.renderer = "navplanner.render.notebook"

# The public names are listed in __init__.pyi and imported on first use, so a small maze never waits for Numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
