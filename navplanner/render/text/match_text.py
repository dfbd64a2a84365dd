"""Matched tracks in words."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from navplanner.render.text.plain import table
from navplanner.render.text.wording import Wording, phrases

if TYPE_CHECKING:
    from navplanner.streets.queries.match.result import Match


def matches_text(matches: Sequence["Match"], wording: Wording) -> str:
    """A row for each track, and then why fixes were left out."""
    say, number = wording.say, wording.number
    rows = [
        (
            str(match.track.id), number(len(match.fixes)), number(int(match.is_matched.sum())),
            number(int(match.fixes["route"].max()) + 1), wording.distance(match.distance_m),
        )
        for match in matches
    ]  # fmt: skip
    titles = say("Track"), say("Fixes"), say("Matched"), say("Stretches"), say("Length")
    return "\n".join(
        [table([titles, *rows], text_columns=1), "", totals(matches, wording), *problems(matches, wording)]
    )


def totals(matches: Sequence["Match"], wording: Wording) -> str:
    matched, fixes = sum(int(each.is_matched.sum()) for each in matches), sum(len(each.fixes) for each in matches)
    counts = wording.say("Fixes matched: {} of {}", matched, fixes)
    return phrases(counts, wording.distance(sum(match.distance_m for match in matches)))


def problems(matches: Sequence["Match"], wording: Wording) -> list[str]:
    counts = Counter(problem for match in matches for problem in match.problems if problem)
    return [f"{wording.number(count)} × {wording.note(problem)}" for problem, count in counts.most_common()]
