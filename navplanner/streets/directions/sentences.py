"""The sentence for each gist of a cue, in one language, with a gap for a street or a signpost."""

import re
from functools import cache, partial
from sys import intern

from navplanner.streets.directions.cues import (
    ARRIVE,
    BOARD,
    BRIEF_FORK,
    CLIMB,
    CONTINUE,
    LAND,
    MODIFIERS,
    NEW_NAME,
    ON_RAMP,
    OSRM_KINDS,
    ROUNDABOUT,
    TURN_ROUND,
    unpack_gist,
)
from navplanner.streets.directions.remembered import Remembered
from navplanner.support.languages import LANGUAGES
from navplanner.support.languages.messages import Messages

KEYS = OSRM_KINDS | {
    CONTINUE: "turn", BOARD: "board", LAND: "land", TURN_ROUND: "turn round", CLIMB: "climb", BRIEF_FORK: "fork",
}  # fmt: skip

GAP = re.compile(r"\{(street|toward):?(\w*)\}")

Sentence = tuple[str, str, str, str]
"""The words before its gap, what goes there ("street", "toward" or ""), in which form, and the words after."""
Phrasing = tuple[str, str | None, int | None, tuple[Sentence, ...]]
"""OSRM's type and modifier, the exit, and a sentence for each sum of STAYS, HAS_SIGNPOST and IS_PLAIN.

Both are bare tuples, which unpack fastest.
"""
STAYS, HAS_SIGNPOST, IS_PLAIN = 4, 2, 1


@cache
def phrasebook(language: str) -> Remembered[Phrasing]:
    """By gist."""
    return Remembered(partial(_phrasing, LANGUAGES[language]))


def _phrasing(messages: Messages, gist: int) -> Phrasing:
    kind, sentence, modifier_number, compass, exit_number = unpack_gist(gist)
    modifier = MODIFIERS[modifier_number]
    word = partial(_sentence, messages, sentence, modifier or "straight", compass, exit_number)
    cases = () if kind == ARRIVE else range(2 * STAYS)  # an arrival names a place, and no street
    return OSRM_KINDS[kind], modifier, exit_number or None, tuple(map(word, cases))


def _sentence(messages: Messages, kind: int, modifier: str, compass: int, exit_number: int, case: int) -> Sentence:
    stays, has_signpost, is_plain = (case & each != 0 for each in (STAYS, HAS_SIGNPOST, IS_PLAIN))
    key = KEYS[kind]
    if kind == ROUNDABOUT and not exit_number:
        key = "enter roundabout"
    elif kind == ON_RAMP and modifier == "straight":
        key = "ramp ahead"
    elif kind == NEW_NAME and not modifier.startswith(("straight", "slight")):
        key = "turn"
    elif kind == BRIEF_FORK and stays:
        key = "fork plain"
    keys = [f"{key} on"] * stays + [f"{key} toward"] * has_signpost + [f"{key} plain"] * is_plain + [key]
    ordinals = dict(enumerate(messages.ordinals, 1))
    words = {
        "turn": messages.turns[modifier],
        "side": messages.sides.get(modifier.rpartition(" ")[2]),
        "exit": ordinals.get(exit_number) or messages.phrases["ordinal"].format(exit_number),
        "compass": messages.compass[compass],
    }
    pattern = next(filter(None, map(messages.sentences.get, keys)))
    before, gap, form, after = GAP.split(pattern) if GAP.search(pattern) else (pattern, "", "", "")
    before = before.format_map(words)
    # Many sentences share these, and one copy stays in the CPU's cache.
    return intern(before[:1].upper() + before[1:]), intern(gap), intern(form), intern(after.format_map(words))
