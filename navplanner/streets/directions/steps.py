"""Put a route's cues into words."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from navplanner.native.pinning import Pinned
from navplanner.streets.directions.cues import NO_WAY, Cues, cue_reader
from navplanner.streets.directions.measures import distance_wording
from navplanner.streets.directions.remembered import Remembered
from navplanner.streets.directions.sentences import HAS_SIGNPOST, IS_PLAIN, STAYS, phrasebook
from navplanner.streets.directions.streetscape import Signs
from navplanner.streets.directions.wording import Wording, word_way
from navplanner.streets.inputs.waypoints import LEFT, Request
from navplanner.streets.network.build import Network
from navplanner.support.coordinates import LatLon
from navplanner.support.languages import LANGUAGES
from navplanner.support.languages.messages import Messages
from navplanner.support.languages.translator import Translator

NOTHING_TOLD = Wording("", "", "", False)
_translator = cache(Translator)
_read_cues = cue_reader(
    "way namesake leads_to new_names bearing_before bearing_after point last_point gist lat lon "
    "distance_m duration_s faces_signpost stays"
)


class Step(NamedTuple):
    """A maneuver, and the travel from there to the next one."""

    instruction: str
    distance_m: float
    duration_s: float
    distance_text: str
    """In the language and units that were asked for. Empty on arrival."""
    location: LatLon
    kind: str
    """OSRM's maneuver type, such as "turn", "fork" or "roundabout"."""
    modifier: str | None
    """OSRM's too, such as "left" or "slight right"."""
    street: str | None
    exit: int | None
    """Of a roundabout, from 1."""
    bearing_before: int
    bearing_after: int
    first_point: int
    last_point: int
    """The step covers `route.coordinates[first_point : last_point + 1]`."""

    def __repr__(self) -> str:
        return f"Step({self.instruction!r}, {self.distance_m:.0f} m)"


class Guide:
    """Gives directions on one network."""

    def __init__(self, network: Network, signs: Signs) -> None:
        self.signs = Pinned(signs)
        self.driving_side = "left" if signs.driving_side == LEFT else "right"
        self._way_of = network.streets.way.item
        self.names = Remembered(network.ways.names)
        """Of a way, by tag."""
        self._wording = {language: Remembered(partial(word_way, network.ways, language)) for language in LANGUAGES}

    def street_name(self, street: int) -> str:
        return self.names[self._way_of(street)].get("name", "")

    def steps(
        self, legs: Sequence[Cues], targets: Sequence[Request], language: str, units: str,
        stop_numbers: Sequence[int] = (),
    ) -> tuple[Step, ...]:  # fmt: skip
        """A trip's targets go by their `stop_numbers`. The inner loop is most of the time of directions."""
        distance_words = distance_wording(language, units)
        wording, phrasings, new = self._wording[language], phrasebook(language), tuple.__new__
        steps, first_point, messages = [], 0, LANGUAGES[language]
        for number, sheet in enumerate(legs, 1):
            instruction, told, cues = "", NOTHING_TOLD, _read_cues(sheet)
            for (
                _, namesake, leads_to, new_names, before, after, point, last_point, gist, lat, lon,
                distance_m, duration_s, faces_signpost, stays,
            ) in cues:  # fmt: skip
                way = wording[namesake]
                kind, modifier, exit_number, sentences = phrasings[gist]
                if kind == "arrive":
                    instruction, distance = _arrival(language, targets, stop_numbers, number, modifier), ""
                else:
                    stays = way.name == told.name and _stays_on(stays, way, told, instruction)
                    toward = way.toward if faces_signpost else ""
                    if leads_to != NO_WAY and not toward and (onward := wording[leads_to]).name:
                        toward = onward.phrase
                    case = (STAYS if stays else 0) + (HAS_SIGNPOST if toward else 0) + (IS_PLAIN if way.is_plain else 0)
                    instruction, gap, form, ending = sentences[case]
                    if gap:
                        instruction = f"{instruction}{way.phrase if gap == 'street' else toward:{form}}{ending}"
                    distance, told = distance_words(distance_m), way
                    if new_names:
                        later, told = islice(cues, new_names), NOTHING_TOLD
                        instruction = _with_new_names(instruction, way, leads_to, later, wording, messages)
                fields = (
                    instruction, distance_m, duration_s, distance, (lat, lon), kind, modifier, way.name, exit_number,
                    before, after, first_point + point, first_point + last_point,
                )  # fmt: skip
                steps.append(new(Step, fields))
            first_point += last_point
        return tuple(steps)


def _stays_on(is_same_road: bool, way: Wording, told: Wording, last_instruction: str) -> bool:
    """Two names may be one in translation, and the last step may have read out a signpost in place of its street."""
    is_same = is_same_road or (way.name is not None and way.phrase == told.phrase)
    return is_same and (way.name or way.phrase) in last_instruction


def _with_new_names(
    instruction: str, way: Wording, leads_to: int, later: Iterable[tuple[int, ...]], wording: Remembered[Wording],
    messages: Messages,
) -> str:  # fmt: skip
    """`later` are the cues for what its road becomes. Where a slip road leads may have been said already."""
    last, is_foretold = way.phrase, False
    key = "becomes" if way.name and last in instruction else "leads onto"
    for cue in later:
        name, is_foretold, leads_to = wording[cue[1]].phrase, is_foretold or cue[0] == leads_to, NO_WAY
        if name != last:
            if not (is_foretold and name in instruction):
                instruction, key = messages.phrases[key].format(instruction, name), "then"
            last, is_foretold = name, False
    return instruction


def _arrival(
    language: str, targets: Sequence[Request], stop_numbers: Sequence[int], number: int, side: str | None
) -> str:
    messages, target = LANGUAGES[language], targets[number - 1]
    if target.place or target.stop:
        place = _translator(language).label(target.label)
    elif stop_numbers and stop_numbers[number - 1]:  # a depot is 0
        place = messages.phrases["stop"].format(stop_numbers[number - 1])
    else:
        place = messages.phrases["stop" if number < len(targets) else "destination"].format(number)
    sentence = messages.sentences["arrive beside" if side else "arrive"]
    return sentence.format(place=messages.noun(place), side=side and messages.sides[side])
