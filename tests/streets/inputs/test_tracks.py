from zoneinfo import ZoneInfo

import geopandas as gpd
import numpy as np
import pandas as pd
import pytest

import navplanner as nav

NOON = 1717156800
"""On 31 May 2024, in UTC."""
GPX = """<?xml version="1.0" encoding="{encoding}"?>
<g:gpx version="1.{minor}" xmlns:g="http://www.topografix.com/GPX/1/{minor}" xmlns:x="urn:watch">
<g:wpt lat="1" lon="1"/>
<g:trk><g:name>Café</g:name>
<g:trkseg>
<g:trkpt lat="43.1" lon="7.1"><g:time>2024-05-31T14:00:00+02:00</g:time>
<g:extensions><x:time>soon</x:time></g:extensions></g:trkpt>
<g:trkpt lat="43.2" lon="7.2"/>
<g:trkpt lat="43.3" lon="7.3"><g:time>2024-05-31T12:00:01.500Z</g:time></g:trkpt>
</g:trkseg><g:trkseg/>
<g:trkseg><g:trkpt lat="43.4" lon="7.4"><g:time>2024-05-31T12:00:00</g:time></g:trkpt></g:trkseg></g:trk>
<g:trk><g:trkseg><g:trkpt lat="43.5" lon="7.5"><g:time>noon</g:time></g:trkpt></g:trkseg></g:trk></g:gpx>"""


@pytest.fixture
def read(tmp_path):
    def written(text, name="tracks.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return nav.read_tracks(tmp_path / name)

    return written


@pytest.mark.parametrize(("encoding", "minor"), [("utf-8", 1), ("iso-8859-1", 0), ("utf-16", 1)])
def test_gpx_gives_a_track_for_each_segment(read, caplog, encoding, minor):
    first, second, third = read(GPX.format(encoding=encoding, minor=minor), "watch.gpx", encoding)
    assert [(each.id, each.is_naive) for each in (first, second, third)] == [
        ("Café 1", False),
        ("Café 2", True),
        (3, False),
    ]
    assert first.lat_lon.tolist() == [[43.1, 7.1], [43.2, 7.2], [43.3, 7.3]]
    np.testing.assert_equal(first.seconds - NOON, [0, np.nan, 1.5])
    assert "Skipped 1 waypoint" in caplog.text and "Skipped 1 malformed time" in caplog.text


@pytest.mark.parametrize(
    ("titles", "time", "is_naive"),
    [
        ("time", NOON, False),
        ("timestamp_ms", NOON * 1000, False),
        ("Timestamp", "2024-05-31T14:00:00+0200", False),
        ("recorded_at", "2024-05-31 12:00:00 UTC", False),
        ("Time (UTC)", "2024-05-31 12:00", False),
        ("GPS Time", "2024/05/31 12:00:00", True),
        ("DateTime", "5/31/2024 12:00:00 PM", True),
        ("time", "31 May 2024 12:00:00", True),
        ("time", "20240531120000", True),
        ("Datum,Uhrzeit", "31.05.2024,12:00:00", True),
    ],
)
def test_times_are_read_as_people_write_them(read, titles, time, is_naive):
    (track,) = read(f"Latitude,Longitude,{titles}\n43.1,7.1,{time}\n")
    assert (track.seconds.tolist(), track.is_naive) == ([NOON], is_naive)


def test_a_spreadsheets_days_are_not_seconds(read):
    (track,) = read("lat,lon,time\n1,2,45443.5\n1,2,45443.50005787\nNA,NA,\n")
    assert (track.seconds.tolist(), track.is_naive) == ([NOON, NOON + 5], True)


def test_interleaved_rows_are_grouped_and_sorted(read, caplog):
    tracks = read("vehicle_id;t;lat;lng\nb;20;1,2;0\na;9;2,1;0\nb;10;1,1;0\nb;15;;\na;100;2,2;0\n")
    assert [(each.id, each.lat_lon[:, 0].tolist()) for each in tracks] == [("b", [1.1, 1.2]), ("a", [2.1, 2.2])]
    assert "line 5: Skipped a row with no position" in caplog.text


@pytest.mark.parametrize(
    ("titles", "cells", "ids"),
    [
        ("id", "1 2 3 4", [1]),
        ("id", "7 7 8 8", ["7", "8"]),
        ("taxi,trip", "a,1 a,2 b,1 b,1", ["a 1", "a 2", "b 1"]),
        ("taxi,trip", "a,1 a,2 b,3 b,3", ["1", "2", "3"]),
    ],
)
def test_what_tells_tracks_apart(read, titles, cells, ids):
    tracks = read(f"{titles},lat,lon\n" + "".join(f"{cell},1,2\n" for cell in cells.split()))
    assert [track.id for track in tracks] == ids


def test_frames_may_be_projected_and_indexed_by_time():
    times = pd.date_range("2024-05-31 14:00", periods=2, freq="s", tz="Europe/Paris")
    frame = gpd.GeoDataFrame({"trip": 5}, geometry=gpd.points_from_xy([7, 8], [43, 44]), crs=4326, index=times)
    (track,) = nav.read_tracks(frame.to_crs(3857))
    assert (track.id, track.seconds.tolist()) == (5, [NOON, NOON + 1])
    assert np.allclose(track.lat_lon, [[43, 7], [44, 8]])


def test_each_line_is_a_track(read):
    tracks = read('wkt\n"LINESTRING (7 43, 8 44)"\n"LINESTRING (1 2, 3 4, 5 6)"\n')
    assert [len(track) for track in tracks] == [2, 3] and tracks[0].lat_lon[0].tolist() == [43, 7]


def test_the_hour_that_comes_twice_stays_in_order():
    clock = np.array([pd.Timestamp(f"2024-10-27 {time}Z").timestamp() for time in ("02:59", "02:00", "02:01")])
    track = nav.Track(1, np.zeros((3, 2)), clock, is_naive=True)
    assert np.diff(track.unix_seconds(ZoneInfo("Europe/Paris"))).tolist() == [60, 60]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,2\n3,4\n", "no header"),
        ("time,speed\n1,2\n", "needs a header with lat and lon"),
        ("lat,lon\n", "no fixes"),
        ("lat,lon\n1,2\n100,2\nx,2\n", "(?s)2 problems.*line 3.*line 4"),
        ("lat,lon,time\n1,2,soon\n", "line 2: 'soon' is not a date"),
        ("lat,lon,time\n1,2,01/02/2024 08:00\n", "day or the month"),
        ("lat,lon,time\n1,2,2024-01-02 08:00\n1,2,2024-01-02 08:01Z\n", "with a zone and times without"),
        ("<gpx><trk><trkseg><trkpt lat='1' lon='2'>", "not valid GPX"),
        ("<gpx><trk><trkseg><trkpt lat='x' lon='2'/></trkseg></trk></gpx>", "not valid GPX"),
        ("<gpx><wpt lat='1' lon='2'/></gpx>", "only waypoints"),
    ],
)
def test_bad_files_are_refused(read, text, words):
    with pytest.raises(nav.BadInput, match=words):
        read(text)


@pytest.mark.parametrize(
    "time",
    [
        "Fri May 31 14:00:00 +0200 2024",
        "Fri May 31 12:00:00 UTC 2024",
        "Fri May 31 2024 14:00:00 GMT+0200 (Central European Summer Time)",
        "Fri, 31 May 2024 12:00:00 GMT",
        "May 31, 2024 2:00:00 PM +0200",
    ],
)
def test_a_time_in_words_keeps_its_zone(time):
    (track,) = nav.read_tracks(pd.DataFrame({"lat": [1], "lon": [2], "time": [time]}))
    assert (track.seconds.item(), track.is_naive) == (NOON, False)


def test_a_date_in_digits_is_no_unix_time():
    (track,) = nav.read_tracks(pd.DataFrame({"lat": 1, "lon": 2, "time": [20240531120000, None]}))
    assert (track.seconds[0], track.is_naive) == (NOON, True)


def test_one_stray_time_does_not_change_the_unit_of_all(read):
    with pytest.raises(nav.BadInput, match="fix 2: Its time is centuries"):
        read(f"lat,lon,time\n1,2,{NOON}\n1,2,{NOON + 1}\n1,2,{NOON}000")


@pytest.mark.parametrize(
    ("lat_lon", "seconds"), [([], []), ([(1, 2), (1, 3)], [0]), ([(1, np.nan)], [0]), (None, None)]
)
def test_a_track_made_by_hand_is_checked(lat_lon, seconds):
    with pytest.raises(nav.BadInput, match="Track van"):
        nav.Track("van", lat_lon, seconds)


def test_a_likely_column_that_is_not_used_is_named(read, caplog):
    read("lat,lon,courier_id,BaseDateTime,point_id\n" + "".join(f"1,2,{at % 2},{NOON},{at}\n" for at in range(4)))
    assert [message.split('"')[1::2] for message in caplog.messages] == [
        ["courier_id", "track"],
        ["BaseDateTime", "time"],
    ]


def test_tracks_from_several_frames_keep_apart(monaco):
    one = pd.DataFrame({"lat": [43.7276, 43.7280], "lon": [7.4156, 7.4160]})
    two = pd.concat([one.assign(track=1), one.assign(track=2)])
    assert [match.track.id for match in monaco.match({"ann": one, "bob": two})] == ["ann", "bob 1", "bob 2"]
    assert [match.track.id for match in monaco.match([one, one])] == [1, 2]
