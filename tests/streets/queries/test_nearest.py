import numpy as np
import pytest

import navplanner as nav

STADE, CASINO, AT_SEA = (43.7276, 7.4156), (43.7392, 7.4280), (43.0, 7.9)


def assert_best_of_the_matrix(planner, origins, facilities, k, towards, **options):
    nearest = planner.nearest(origins, facilities, k, towards=towards, **options)
    matrix = planner.matrix(*(facilities, origins) if towards else (origins, facilities), **options)
    cost, seconds, metres = (
        table.T if towards else table for table in (matrix.cost, matrix.duration_s, matrix.distance_m)
    )
    assert nearest.cost == pytest.approx(np.sort(cost)[:, :k], abs=1e-6)
    found = nearest.facility >= 0
    assert (found == np.isfinite(nearest.cost)).all()
    for ours, table in ((nearest.cost, cost), (nearest.duration_s, seconds), (nearest.distance_m, metres)):
        assert ours[found] == pytest.approx(np.take_along_axis(table, nearest.facility, 1)[found], abs=1e-6)
    assert all(len(set(row[row >= 0])) == (row >= 0).sum() for row in nearest.facility)


@pytest.mark.parametrize("towards", [False, True])
@pytest.mark.parametrize("seed", range(30))
def test_random_towns_agree_with_the_matrix(changed_town, seed, towards):
    planner, points, options = changed_town(seed)
    assert_best_of_the_matrix(planner, points, points[seed % 3 :: 2], 1 + seed % 4, towards, **options)


@pytest.mark.parametrize("towards", [False, True])
@pytest.mark.parametrize(("mode", "k"), [("car", 1), ("car", 5), ("bike", 3), ("foot", 2), ("car", 50)])
def test_monaco_agrees_with_the_matrix(monaco_file, points_near_streets, mode, k, towards):
    planner = nav.Planner.open(monaco_file, mode)
    assert_best_of_the_matrix(
        planner, points_near_streets(planner, 1500), points_near_streets(planner, 300, 1), k, towards
    )


@pytest.mark.parametrize("towards", [False, True])
def test_a_crowded_island_agrees_with_the_matrix(sketch, towards):
    town = sketch(
        """
        a   b   c   d   e   f                 p   q   r   s
                                                    x y
        """,
        {"abcdef": "", "pqrs": "", "xy": ""},
    )
    rng = np.random.default_rng(0)
    along = [town[mark] + rng.normal(0, 2e-5, 2) for mark in "abcdefpqrsxy" * 10]
    facilities = [town[mark] for mark in "afpxy"]
    assert_best_of_the_matrix(town.planner(), np.array(along), facilities, 2, towards, max_snap_m=150)


def test_the_frame_has_both_tables_ids(monaco, homes):
    pharmacies = monaco.places("pharmacy")
    nearest = monaco.nearest(homes, pharmacies, k=2)
    frame = nearest.to_frame()
    assert (
        frame.index.equals(homes.index.repeat(2)) and frame.crs == homes.crs and frame["rank"].tolist() == [1, 2] * 40
    )
    assert frame.facility.tolist() == pharmacies.index[nearest.facility.ravel()].tolist()
    by_kind = monaco.nearest(homes, "pharmacies").to_frame()
    assert by_kind.index.equals(homes.index) and by_kind.facility.equals(frame.facility[::2])
    assert by_kind.origin_moved_m.to_numpy() == pytest.approx(nearest.routes().origin_moved_m)


@pytest.mark.parametrize("towards", [False, True])
def test_its_routes_are_those_that_it_timed(monaco, homes, towards):
    nearest = monaco.nearest(homes, {"east": (43.7639, 7.4651), "casino": CASINO}, towards=towards)
    frame = nearest.routes().to_frame(geometry=True)
    assert frame.index.equals(homes.index) and set(frame.facility) == {"east", "casino"}
    assert frame.duration_s.to_numpy() == pytest.approx(nearest.duration_s[:, 0])


def test_bad_rows_and_too_few_facilities(monaco):
    origins, facilities = [STADE, AT_SEA], [(np.nan, 1), CASINO]
    with pytest.raises(nav.BadInput, match=r"(?s)Origin 1.*Facility 0"):
        monaco.nearest(origins, facilities)
    nearest = monaco.nearest(origins, facilities, k=2, errors="coerce")
    assert nearest.facility.tolist() == [[1, -1], [-1, -1]]
    assert nearest.duration_s[0, 1] == np.inf and np.isnan(nearest.duration_s[1]).all()
    frame = nearest.to_frame()
    assert frame.facility.isna().tolist() == frame.problem.notna().tolist() == [False, True, True, True]
    assert any("Facility 0" in note for note in nearest.notes)


@pytest.mark.parametrize(
    ("facilities", "options", "message"),
    [
        ([], {}, "no facilities"),
        ([AT_SEA], {"errors": "coerce"}, "Facility 0"),
        ([CASINO], {"k": 0}, "whole number"),
        ([CASINO], {"k": 10**9}, "too many"),
        ([CASINO], {"errors": "skip"}, "raise, coerce"),
        ("farmacy", {}, "Did you mean pharmacy"),
    ],
)
def test_bad_questions(monaco, facilities, options, message):
    with pytest.raises(nav.BadInput, match=message):
        monaco.nearest([STADE], facilities, **options)
