"""What pictures of mazes and graphs share: their colours, their font and their key."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.metadata import distribution

from PIL import ImageDraw, ImageFont

# Hues from the Okabe-Ito palette, which stay apart for colour-blind readers.
COLOURS = {
    "wall": "#39404e",
    "open": "#f1f0ec",
    "frontier": "#f0e442",
    "explored": "#9fd3f2",
    "path": "#d55e00",
    "start": "#009e73",
    "goal": "#0b4f9e",
    "paper": "#ffffff",
    "ink": "#1c2028",
}
CAPTION_PX, FONT_PX = 26, 13


@lru_cache(maxsize=16)
def font_of(size_px: float) -> ImageFont.FreeTypeFont:
    """Pillow's own has only basic Latin letters, while DejaVu Sans has most alphabets."""
    # Importing matplotlib only to ask for this path would be slow, and would write its settings folder.
    file = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf/DejaVuSans.ttf")
    return ImageFont.truetype(str(file), size_px)


def draw_key(
    pen: ImageDraw.ImageDraw, left: int, top: int, label: str, colours: Sequence[str | tuple[int, ...]]
) -> None:
    """A square of each colour, and then the label."""
    for colour in colours:
        pen.rectangle((left, top, left + FONT_PX - 1, top + FONT_PX - 1), colour)
        left += FONT_PX
    pen.text((left + 5, top - 2), label, COLOURS["ink"], font_of(FONT_PX))
