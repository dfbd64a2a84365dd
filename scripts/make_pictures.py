"""Remake the pictures in docs/images from the sample map. Needs Playwright, Chromium and the serve extra."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from PIL import Image
from playwright.sync_api import Page, sync_playwright

import navplanner as nav

ROOT = Path(__file__).parents[1]
MAP, IMAGES = ROOT / "data" / "monaco.osm.pbf", ROOT / "docs" / "images"
ORIGIN, DESTINATION = "Stade Louis II", "Casino de Monte Carlo"


def photograph(page: Page, name: str) -> None:
    """256 colours keep the file small."""
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3).save(IMAGES / name, optimize=True)
    print(f"{name}: {(IMAGES / name).stat().st_size // 1000} KB")


def open_saved(page: Page, result: object, selector: str) -> None:
    with TemporaryDirectory() as folder:
        file = Path(folder, "page.html")
        nav.save(result, file)
        page.goto(file.as_uri())
        page.wait_for_selector(selector)


@contextmanager
def serving() -> Iterator[str]:
    command = [sys.executable, "-m", "navplanner", "serve", str(MAP), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(url[0] for line in server.stderr or () if (url := re.search(r"http://\S+/", line)))
        finally:
            server.terminate()


def main() -> None:
    planner = nav.Planner.open(MAP)
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": 1200, "height": 760}, device_scale_factor=1.5, reduced_motion="reduce"
        )
        open_saved(page, planner.route(ORIGIN, DESTINATION), ".np-step")
        photograph(page, "route.png")

        comparison = planner.compare(ORIGIN, DESTINATION)
        open_saved(page, comparison, ".np-replay")
        page.get_by_label("Step").fill(str(len(comparison.trials[-1].explored)))  # the moment A* arrives
        page.get_by_label("Step").blur()
        photograph(page, "replay.png")

        with serving() as site:
            plan = {
                "stop": [ORIGIN, "Grimaldi Forum"],
                "closed": "43.7368,7.4268;43.7380,7.4298;43.7390,7.4290;43.7378,7.4262",
            }
            page.goto(f"{site}?{urlencode(plan, doseq=True)}")
            page.wait_for_selector("[aria-busy=false]")
            photograph(page, "planner.png")


if __name__ == "__main__":
    main()
