"""A prepared map of a city that was cut out of an extract."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from navplanner.streets.network.profiles import Profile
from navplanner.streets.osm.box import Box
from navplanner.streets.osm.cut.city import Cut
from navplanner.streets.prepared import PreparedMap
from navplanner.streets.terrain.tiles import Elevation
from navplanner.support.files import FilePath


class PreparedCut(PreparedMap):
    """It keeps the cut's file alive, and pickles as the user's file and the box, which mean the same elsewhere."""

    def __init__(self, prepared: PreparedMap, cut: Cut) -> None:
        vars(self).update(vars(prepared))
        self._cut = cut

    def __reduce__(self) -> tuple[Any, ...]:
        if self.digest is None:
            return super().__reduce__()
        reopen, (_, *others) = super().__reduce__()
        return _reopen_cut, (self._cut.source, self._cut.box, self._cut.digest, reopen, others)


def open_prepared(
    path: FilePath, box: Box | None, profile: Profile, elevation: Elevation | None, *, cache: bool
) -> PreparedMap:
    if box is None:
        return PreparedMap.open(path, profile, cache=cache).with_elevation(elevation)
    cut = Cut(path, box, cache=cache)
    with cut.named_in_errors() as file:
        return PreparedCut(open_prepared(file, None, profile, elevation, cache=cache), cut)


# Every task of a cluster unpickles its planner.
_cut_again, _prepared_again = lru_cache(4)(Cut), lru_cache(4)(PreparedCut)


def _reopen_cut(source: Path, box: Box, digest: str, reopen: Callable[..., Any], others: list[Any]) -> PreparedCut:
    cut = _cut_again(source, box, digest=digest)
    with cut.named_in_errors() as file:
        return _prepared_again(reopen(file, *others), cut)
