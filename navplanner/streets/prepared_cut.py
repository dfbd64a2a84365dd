"""A prepared map of a city that was cut out of an extract."""

from collections.abc import Callable, Sequence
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
    """It keeps the cut's file alive, and pickles as the user's file and the box, which mean the same elsewhere.

    Without the cache, it takes the cut along.
    """

    def __init__(self, prepared: PreparedMap, cut: Cut) -> None:
        vars(self).update(vars(prepared), file=cut.file, _routers={})  # a router refers weakly to the map that made it
        self._cut = cut

    def __reduce__(self) -> tuple[Any, ...]:
        remake, arguments = super().__reduce__()
        if self.digest is None:
            return PreparedCut, (remake(*arguments), self._cut)
        return _reopen_cut, (self._cut.source, self._cut.box, self._cut.digest, remake, arguments[1:])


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


def _reopen_cut(source: Path, box: Box, digest: str, reopen: Callable[..., Any], others: Sequence[Any]) -> PreparedCut:
    cut = _cut_again(source, box, digest=digest)
    with cut.named_in_errors() as file:
        return _prepared_again(reopen(file, *others), cut)
