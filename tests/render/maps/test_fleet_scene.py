from dataclasses import replace

import navplanner as nav
from navplanner.render.maps.layers import distinct_colour
from tests.browser import HOSTILE


def test_no_two_vehicles_share_a_colour():
    assert len(set(map(distinct_colour, range(200)))) == 200


def test_the_page_opens_on_all_vehicles_and_lists_what_is_not_served(plan, show):
    page = show(plan)
    strokes = page.locator(".np-option").evaluate_all("lines => lines.map((line) => line.getAttribute('stroke'))")
    assert set(strokes) == {distinct_colour(trip.vehicle - 1) for trip in plan.trips}
    panel = page.locator(".np-panel").inner_text()
    assert "Stops served: 10 of 11" in panel
    assert plan.unserved[0].reason in panel
    assert page.locator(".np-step").count() == 0


def test_a_chosen_vehicle_shows_its_times_and_columns_and_prints_alone(plan, show):
    page, trip = show(plan), plan.trips[1]
    page.get_by_role("button", name=f"Vehicle {trip.vehicle}").click()
    assert 0 < page.locator(".np-print").bounding_box()["y"] < page.viewport_size["height"]
    rows = page.locator(".np-place").all_inner_texts()
    assert len(rows) == len(trip.order)
    for row, visit in zip(rows[1:], trip.visits[1:], strict=False):
        assert f"phone: 0{visit.row} {HOSTILE}" in row
        assert f"Deliver {visit.load:g} · Aboard {visit.aboard:g}" in row
        assert ("Wait" in row) == (visit.wait_s >= 30)
    assert page.locator(".np-leg-heading").count() == len(trip.order)
    page.emulate_media(media="print")
    page.wait_for_selector(".np-paper")
    assert "Piano" not in page.locator(".np-panel").inner_text()
    assert page.locator(".np-option:visible").count() == 0
    page.emulate_media(media="screen")
    page.get_by_role("button", name="All vehicles").click()
    assert page.locator(".np-step").count() == 0


def test_a_drivers_sheet_says_which_truck_it_was_planned_for(plan, monaco_file, show):
    planner = nav.Planner.open(monaco_file, mode=replace(nav.TRUCK, weight_t=7.5, height_m=3.2))
    trip = planner.fleet([(43.7276, 7.4156), (43.7392, 7.4280)], depart="2027-03-01 08:00").trips[0]
    assert "Weight 7.5 t · Height 3.2 m · Width 2.55 m · Length 10 m" in show(trip).locator(".np-panel").inner_text()
    assert "Height" not in show(plan.trips[0]).locator(".np-panel header").first.inner_text()


def test_no_number_wraps_away_from_its_unit_at_any_width(plan, show):
    panel = show(plan.trips[0], language="de").locator(".np-panel")
    pairs, parted = panel.evaluate(
        r"""(panel) => {
          const [ranges, texts] = [[], document.createTreeWalker(panel, NodeFilter.SHOW_TEXT)];
          while (texts.nextNode()) {
            for (const { 0: pair, index } of texts.currentNode.data.matchAll(/\d (km|m|Min|Sek)\b/g)) {
              ranges.push(new Range());
              ranges.at(-1).setStart(texts.currentNode, index);
              ranges.at(-1).setEnd(texts.currentNode, index + pair.length);
            }
          }
          const parted = new Set();
          for (let width = 240; width < 400; width += 4) {
            panel.style.width = `${width}px`;
            for (const range of ranges) if (range.getClientRects().length > 1) parted.add(range.startContainer.data);
          }
          return [ranges.length, [...parted]];
        }"""
    )
    assert pairs > 10 and parted == []


def test_a_plan_that_serves_nothing_still_has_a_page(monaco, show):
    stops = [{"name": "Depot", "lat": 43.7276, "lon": 7.4156}, {"name": "Piano", "lat": 43.735, "lon": 7.42, "load": 9}]
    page = show(monaco.fleet(stops, capacity=1, depart="2027-03-01 08:00"))
    assert "Piano" in page.locator(".np-panel").inner_text()
