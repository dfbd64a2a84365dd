"""Many tracks on the streets, matched on all cores."""

from collections.abc import Sequence
from typing import Any

from navplanner.streets.inputs.tracks.reading import one_or_many_tracks
from navplanner.streets.inputs.tracks.track import Track
from navplanner.streets.inputs.waypoints import Request
from navplanner.streets.queries.match.frames import fixes_frame, match_features
from navplanner.streets.queries.match.result import Match
from navplanner.streets.queries.route import Route
from navplanner.streets.scenario import Scenario
from navplanner.support.display import Displayed
from navplanner.support.progress import Progress, Tally, shown
from navplanner.support.threads import share_out


class Matches(Displayed, Sequence[Match]):
    """A `Match` for each track, in their order."""

    result_kind = "matches"

    def __init__(self, scenario: Scenario, matches: Sequence[Match]) -> None:
        self.scenario, self._matches = scenario, matches

    def __len__(self) -> int:
        return len(self._matches)

    def __getitem__(self, index: Any) -> Any:
        return Matches(self.scenario, self._matches[index]) if isinstance(index, slice) else self._matches[index]

    def __repr__(self) -> str:
        matched, fixes = sum(each.is_matched.sum() for each in self), sum(len(each.fixes) for each in self)
        return f"Matches({len(self):,} tracks, {matched:,} of {fixes:,} fixes)"

    @property
    def routes(self) -> tuple[Route, ...]:
        """Those of all the tracks."""
        return tuple(route for match in self for route in match.routes)

    def to_frame(self) -> Any:
        """A GeoDataFrame with a row for each fix of each track."""
        return fixes_frame(self)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return match_features(self)


def match_tracks(scenario: Scenario, tracks: Sequence[Track], progress: Progress | None = None) -> Matches:
    found, tally = dict[int, Match](), Tally(progress, sum(map(len, tracks)))

    def match(number: int) -> None:
        found[number] = Match(scenario, tracks[number])
        tally.add(len(tracks[number]))

    share_out(match, range(len(tracks)))
    return Matches(scenario, [found[number] for number in range(len(tracks))])


def match_one_or_many(scenario: Scenario, given: Any, progress: Progress | bool | None) -> Match | Matches:
    tracks = one_or_many_tracks(given)
    if isinstance(tracks, Track):
        match = Match(scenario, tracks)
        refuse_if_swapped(scenario, [match])
        return match
    with shown(progress, "Matching") as heard:
        matches = match_tracks(scenario, tracks, heard)
    refuse_if_swapped(scenario, matches)
    return matches


def refuse_if_swapped(scenario: Scenario, matches: Sequence[Match]) -> None:
    """A track may well lie off the map, but not where its mirror image is on it."""
    if not any(len(match.visits) for match in matches):
        lat, lon = matches[0].track.lat_lon[len(matches[0].track) // 2].tolist()
        error = scenario.locator.off_map(Request((lat, lon)), "The track")
        if error.fits_swapped:
            raise error
