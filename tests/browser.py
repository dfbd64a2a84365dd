"""Chromium for the tests of pages. No request leaves this machine, and no page may log an error."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

DESKTOP = {"viewport": {"width": 1200, "height": 800}}
PHONE = {"viewport": {"width": 380, "height": 740}, "has_touch": True, "is_mobile": True}
HOSTILE = "{{7*7}} {% x {# `${alert(1)}` </script><!-- <img src=x onerror=alert(1)> [red] \\u003c"


@contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        program = shutil.which("chromium") or shutil.which(driver.chromium.executable_path)
        if not program:
            pytest.skip("Chromium is not installed.")
        yield driver.chromium.launch(executable_path=program)


@contextmanager
def tabs(browser):
    """Gives `visit(url)`. Requests for other hosts are answered here, and noted in the page's `outside`."""
    pages, faults = [], []

    def visit(url, screen=DESKTOP, motion="reduce"):
        page = browser.new_page(**screen, reduced_motion=motion)
        page.set_default_timeout(60_000)
        page.outside = []
        pages.append(page)

        def hold(route):
            page.outside.append(route.request.url)
            route.fulfill(status=204)

        page.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), hold)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
        page.goto(url)
        page.wait_for_selector(".np-panel, .np-replay", state="attached")
        if page.locator(".folium-map").count():
            page.wait_for_selector(".np-panel[aria-busy=false]")
        return page

    yield visit
    outside = [url for page in pages for url in page.outside]
    for page in pages:
        page.close()
    assert faults == []
    assert outside == []


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def painted(canvas, colour=None):
    """How many pixels of a canvas have this (red, green, blue), or any."""
    return canvas.evaluate(
        """(canvas, colour) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          let count = 0;
          for (let at = 0; at < data.length; at += 4) {
            count += data[at + 3] > 0 && (!colour || colour.every((value, k) => data[at + k] === value));
          }
          return count;
        }""",
        colour and list(colour),
    )


def is_in_view(page, locator):
    """Whether its middle lies on the map."""
    (x, y), box = centre(locator), page.locator(".leaflet-container").first.bounding_box()
    return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]
