import numpy as np
import pandas as pd
import pytest
import shapely

import navplanner as nav

STADE, CASINO, AT_SEA = (43.7276, 7.4156), (43.7392, 7.4280), (43.0, 7.9)


def test_a_matrix_goes_by_the_ids_that_came_in(monaco, homes):
    ends = pd.DataFrame({"id": ["007", "008"], "lat": [STADE[0], CASINO[0]], "lon": [STADE[1], CASINO[1]]})
    matrix = monaco.matrix(homes, ends)
    frame = matrix.to_frame()
    assert matrix.origins == tuple(homes.index) and matrix.destinations == ("007", "008") and frame.crs == homes.crs
    assert frame.duration_s.unstack().loc[homes.index].to_numpy().tolist() == matrix.duration_s.tolist()
    assert frame.loc[("h39", "008"), "destination_moved_m"] == matrix.destination_moved_m[1]


def test_a_matrix_may_leave_bad_rows_empty(monaco):
    matrix = monaco.matrix([STADE, AT_SEA, "Xyzzy Plugh", CASINO], errors="coerce")
    good = np.ix_([0, 3], [0, 3])
    assert (matrix.distance_m[good] == monaco.matrix([STADE, CASINO]).distance_m).all()
    assert np.isnan(matrix.duration_s).sum() == matrix.to_frame().problem.notna().sum() == 12
    assert [stop is None for stop in matrix.origin_waypoints] == [False, True, True, False] and len(matrix.notes) == 2


def test_a_trip_and_a_route(monaco, homes):
    trip = monaco.trip(homes[:6], round_trip=False)
    frame = trip.to_frame()
    assert frame.index.tolist() == frame.name.tolist() == [homes.index[row] for row in trip.order]
    assert frame.duration_s.iloc[-1] == pytest.approx(trip.duration_s) and frame.crs == homes.crs
    route = monaco.route(STADE, CASINO)
    (row,) = route.to_frame().itertuples()
    assert (row.distance_m, row.origin_moved_m) == (route.distance_m, route.origin.moved_m)
    assert row.geometry == shapely.geometry.shape(route)


def test_reach_from_many_origins(monaco, homes):
    reaches = monaco.reach(homes[:3], [1, 2])
    assert reaches[1].polygons == monaco.reach(homes.to_crs(4326).geometry.iloc[1], [1, 2]).polygons
    assert reaches.polygons[1].equals(shapely.union_all([reach.polygons[1] for reach in reaches]))
    frame = reaches.to_frame()
    assert frame.index.equals(homes.index[:3].repeat(2)) and frame.minutes.tolist() == [1, 2] * 3
    assert frame.crs == homes.crs and (frame.area > 1000).all()
    with pytest.raises(nav.OffMap, match="Origin 1"):
        monaco.reach([STADE, AT_SEA])
    partly = monaco.reach([STADE, AT_SEA], 2, errors="coerce")
    assert partly[1] is None and partly.to_frame().problem.notna().tolist() == [False, True]
    assert partly.polygons[0].equals(partly[0].polygons[0])


@pytest.mark.parametrize(
    "origin", [STADE, list(STADE), np.array(STADE), ("43.7276", "7.4156"), {"lat": 43.7276, "lon": 7.4156}]
)
def test_one_origin_gives_one_reach(monaco, origin):
    assert monaco.reach(origin, 1).origin.requested == STADE


@pytest.mark.parametrize("towards", [False, True])
def test_reach_in_metres_agrees_with_the_matrix(monaco, points_near_streets, towards):
    points, reach = points_near_streets(monaco, 1500), monaco.reach(CASINO, metres=[400, 1200], towards=towards)
    ends = (points, [CASINO]) if towards else ([CASINO], points)
    is_near = monaco.matrix(*ends, minimize="distance").distance_m.ravel() <= 1200
    is_inside = shapely.contains_xy(reach.polygons[1], *np.array(points)[:, ::-1].T)
    assert (is_near & is_inside).sum() > 0.85 * (is_near | is_inside).sum()
    assert reach.minutes == () and reach.to_frame().metres.tolist() == [400, 1200]
    with pytest.raises(nav.BadInput, match="not both"):
        monaco.reach(CASINO, 5, metres=400)


def test_places_of_a_kind(monaco):
    pharmacies = monaco.places("pharmacy")
    assert pharmacies.crs == "EPSG:4326" and set(pharmacies.kind) == {"pharmacy"} and pharmacies.index.is_unique
    assert {place.osm for place in monaco.find("pharmacy", 50) if place.kind == "pharmacy"} <= set(pharmacies.index)
    assert monaco.places("amenity=pharmacy").equals(pharmacies)
    assert set(monaco.places(["schools", "fast_food"]).kind) == {"school", "fast food"}
    addresses = monaco.places("addresses")
    assert len(addresses) > 50 and (addresses.name == addresses.number + " " + addresses.street).all()
    assert "address" not in set(monaco.places().kind)
    with pytest.raises(nav.BadInput, match="commonest kinds"):
        monaco.places("volcano")


def test_the_streets_are_the_edges_of_the_graph(monaco):
    streets, edges = monaco.streets(), monaco.graph.edges
    assert set(streets.index) == set(edges)
    for edge, row in zip(streets.index[::50], streets[::50].to_dict("records"), strict=True):
        assert all(row[name] == edges[edge][name] for name in ("length", "travel_time", "osmid", "geometry"))


@pytest.mark.parametrize("title", ["geometry", "outline"])
def test_a_missing_shape_spoils_only_its_own_row(monaco, homes, title):
    holed = homes[:3].set_geometry([homes.geometry.iloc[0], None, homes.geometry.iloc[2]], crs=homes.crs)
    frame = monaco.routes(
        holed.rename(columns={"geometry": title}).set_geometry(title), CASINO, errors="coerce"
    ).to_frame()
    assert frame.problem.notna().tolist() == [False, True, False] and frame.crs == homes.crs
    assert frame.duration_s.iloc[::2].tolist() == monaco.routes(homes[:3:2], CASINO).duration_s.tolist()


def test_ids_keep_their_type_and_outlast_edits_to_the_input(monaco):
    given = pd.DataFrame([STADE, CASINO], columns=["lat", "lon"]).assign(id=pd.array([2**60 + 1, None], "Int64"))
    ids, routes, nearest = given.id.copy(), monaco.routes(given, given), monaco.nearest([STADE, CASINO], given)
    given.loc[0, "id"], given.index.name = 5, "renamed"
    pd.testing.assert_series_equal(routes.to_frame().id, ids)
    assert nearest.to_frame().facility_id.equals(ids)


@pytest.mark.parametrize("keys", [[1, 2], ["1.1", "1.2"], ["town", "address"]])
def test_a_small_dict_holds_many_points_whatever_its_keys(monaco, keys):
    frame = monaco.routes(dict(zip(keys, (STADE, CASINO), strict=True)), CASINO).to_frame()
    assert frame.duration_s.to_dict() == {keys[0]: pytest.approx(monaco.route(STADE, CASINO).duration_s), keys[1]: 0}


def test_a_crs_that_is_not_on_the_globe(monaco, homes):
    with pytest.raises(nav.BadInput, match='"Site grid" cannot be converted'):
        monaco.matrix(homes.set_crs('LOCAL_CS["Site grid",UNIT["metre",1]]', allow_override=True))


def test_demand_goes_by_origin_though_some_have_no_facility(monaco):
    routes = monaco.nearest({"a": AT_SEA, "b": STADE}, [CASINO], errors="coerce").routes()
    for demand in ([5, 7], [7], {"b": 7, "a": 5}, pd.Series([5, 7], ["a", "b"])):
        assert set(routes.street_load(demand).load) == {7}
    with pytest.raises(nav.BadInput, match="by position"):
        routes["b"]


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_text_in_a_saved_frame_is_no_formula(tmp_path, dtype):
    cells = {
        "-8.61": "-8.61",
        "a=1": "a=1",
        "-1+A1": "'-1+A1",
        " =A1": "' =A1",
        "@é": "'@é",
        "a\x1b": "a\ufffd",
        None: "",
    }
    nav.save(pd.DataFrame({"text": pd.Series(list(cells), dtype=dtype), "n": 1}), tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv", keep_default_na=False).text.tolist() == list(cells.values())


def test_a_saved_frame_loses_neither_its_points_nor_its_small_lengths(tmp_path, homes):
    degrees = homes.to_crs(4326).geometry
    for x, y, added in ((degrees.x, degrees.y, []), (homes.geometry.x, homes.geometry.y, ["geometry"])):
        nav.save(homes.assign(x=x, y=y, length=0.001), tmp_path / "out.csv")
        saved = pd.read_csv(tmp_path / "out.csv")
        assert list(saved) == ["id", "people", "x", "y", "length", *added] and set(saved["length"]) == {0.001}


def test_places_by_their_tags(monaco, caplog):
    with pytest.raises(nav.BadInput, match=r"no place tagged building=pharmacy\. Did you mean amenity=pharmacy"):
        monaco.places("building=pharmacy")
    with pytest.raises(nav.BadInput, match="Their keys are"):
        monaco.places("cuisine=pizza")
    assert {"bakery", "supermarket"} <= set(monaco.places("shop").kind) and not caplog.text
    assert "place of worship" in set(monaco.places("building=church").kind) and "have a name" in caplog.text
    assert "convenience;doityourself" in set(monaco.places("convenience").kind)


def test_tags_of_streets_are_those_of_the_graph(monaco):
    tags, edges = ["bridge", "surface", "ref"], monaco.graph.edges
    for edge, *cells in monaco.streets(tags=tags)[tags].fillna("").itertuples():
        assert cells == [edges[edge].get(tag, "") for tag in tags]


def test_metres_without_a_crs_are_one_error(monaco, homes):
    with pytest.raises(nav.BadInput, match="no CRS"):
        monaco.nearest(homes.to_crs(2154).set_crs(None, allow_override=True), "pharmacy")


def test_places_keep_their_ids_beside_a_town_that_no_node_marks(monaco):
    places = monaco.places()
    assert places.index.str.fullmatch(r"(node|way|relation)/\d+|town/.+").all()
    assert places[places.index.str.startswith("town")].kind.tolist() == ["town"]


def test_the_bands_of_many_origins_have_their_names_and_areas(monaco):
    names = ["Stade Louis II", "Casino de Monte Carlo"]
    frame = monaco.reach(names, [1, 2]).to_frame()
    assert frame.origin.tolist() == [monaco.reach(name, 1).origin.label for name in names for _ in range(2)]
    assert frame.area_km2.tolist() == pytest.approx((frame.to_crs(32632).area / 1e6).tolist(), rel=0.01)
