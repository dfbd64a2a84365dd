"""The font of pictures. Pillow's own has only basic Latin letters, while DejaVu Sans has most alphabets."""

from functools import lru_cache
from importlib.metadata import distribution

from PIL import ImageFont


@lru_cache(maxsize=16)
def font_of(size_px: float) -> ImageFont.FreeTypeFont:
    # Importing matplotlib only to ask for this path would be slow, and would write its settings folder.
    file = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf/DejaVuSans.ttf")
    return ImageFont.truetype(str(file), size_px)
