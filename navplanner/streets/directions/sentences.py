"""The sentence for each gist of a cue, in one language, with a gap for a street or a signpost."""

import re
from functools import cache, partial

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
from navplanner.support.languages import LANGUAGES
from navplanner.support.languages.messages import Messages

KEYS = OSRM_KINDS | {
    CONTINUE: "turn", BOARD: "board", LAND: "land", TURN_ROUND: "turn round", CLIMB: "climb", BRIEF_FORK: "fork",
}  # fmt: skip

GAP = re.compile(r"\{(street|toward):?(\w*)\}")

Sentence = tuple[str, str, str, str]
"""The words before its gap, what goes there ("street", "toward" or ""), in which form, and the words after."""
Phrasing = tuple[str, str | None, int | None, list[list[list[Sentence]]]]
"""OSRM's type and modifier, the exit, and the sentences. Those go by whether the traveller stays on a street, then by
whether there is a signpost, then by whether the street is plain. Both are bare tuples, which unpack fastest."""


class Phrasebook(dict[int, Phrasing]):
    """By gist. Each is worded on first use."""

    def __init__(self, language: str) -> None:
        self.messages = LANGUAGES[language]

    def __missing__(self, gist: int) -> Phrasing:
        kind, sentence, modifier_number, compass, exit_number = unpack_gist(gist)
        modifier, either = MODIFIERS[modifier_number], (False, True)
        word = partial(_sentence, self.messages, sentence, modifier or "straight", compass, exit_number)
        if kind == ARRIVE:  # it names a place, and no street
            return self.setdefault(gist, (OSRM_KINDS[kind], modifier, None, []))
        sentences = [[[word(stays, signpost, plain) for plain in either] for signpost in either] for stays in either]
        return self.setdefault(gist, (OSRM_KINDS[kind], modifier, exit_number or None, sentences))


phrasebook = cache(Phrasebook)


def _sentence(
    messages: Messages, kind: int, modifier: str, compass: int, exit_number: int, stays: bool, has_signpost: bool,
    is_plain: bool,
) -> Sentence:  # fmt: skip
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
    return before[:1].upper() + before[1:], gap, form, after.format_map(words)
