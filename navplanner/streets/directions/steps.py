"""Put a route's maneuvers into words."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial, reduce
from typing import NamedTuple

from navplanner.native.pinning import Pinned
from navplanner.streets.directions.junctions import ARRIVE, DEPART
from navplanner.streets.directions.maneuver import SIDES, Maneuver
from navplanner.streets.directions.measures import distance_wording
from navplanner.streets.directions.signs import IS_FERRY, THE_STEPS, Signs, Wording, word_way
from navplanner.streets.inputs.waypoints import Request
from navplanner.streets.network.build import Network
from navplanner.support.coordinates import LatLon
from navplanner.support.languages import LANGUAGES
from navplanner.support.languages.translator import Translator

REMEMBERED_WAYS = 50_000
_translator = cache(Translator)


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
        self.driving_side = SIDES[self.signs.record.driving_side]
        self._way_of = network.streets.way.item
        self.names = lru_cache(REMEMBERED_WAYS)(network.ways.names)
        """Of a maneuver's way, by tag."""
        self._wording = {
            language: lru_cache(REMEMBERED_WAYS)(partial(word_way, network.ways, language)) for language in LANGUAGES
        }

    def street_name(self, street: int) -> str:
        return self.names(self._way_of(street)).get("name", "")

    def steps(
        self,
        legs: Sequence[list[Maneuver]],
        targets: Sequence[Request],
        language: str,
        units: str,
        stop_numbers: Sequence[int] = (),
    ) -> tuple[Step, ...]:
        """A trip's targets go by their `stop_numbers`."""
        distance_words = distance_wording(language, units)
        steps, first_point, wording = [], 0, self._wording[language]
        for number, maneuvers in enumerate(legs, 1):
            instruction, told = "", None
            for maneuver in maneuvers:
                way = wording(maneuver.way)
                if maneuver.kind == ARRIVE:
                    instruction, distance = _arrival(language, targets, stop_numbers, number, maneuver.modifier), ""
                else:
                    stays = told is not None and told.name == way.name and _stays_on(maneuver, way, told, instruction)
                    instruction, told = self._instruction(maneuver, way, stays, language), way
                    if maneuver.becomes:
                        instruction, told = self._with_new_names(instruction, maneuver, way, language), None
                    distance = distance_words(maneuver.distance_m)
                fields = (
                    instruction, maneuver.distance_m, maneuver.duration_s, distance, maneuver.location, maneuver.type,
                    maneuver.modifier, way.name, maneuver.exit or None, maneuver.bearing_before, maneuver.bearing_after,
                    first_point + maneuver.point, first_point + maneuver.last_point,
                )  # fmt: skip
                steps.append(tuple.__new__(Step, fields))
            first_point += maneuvers[-1].point
        return tuple(steps)

    def _instruction(self, maneuver: Maneuver, way: Wording, stays: bool, language: str) -> str:
        if maneuver.flags & IS_FERRY:
            return LANGUAGES[language].sentences["board"].format(street=way.phrase)
        if maneuver.kind == DEPART:
            messages = LANGUAGES[language]
            compass = messages.compass[round(maneuver.bearing_after / 45) % 8]
            key = "turn round" if maneuver.turns_round else "depart"
            sentence = messages.sentences[f"{key} plain" if way.is_plain else key]
            return sentence.format(compass=compass, street=way.phrase)
        kind, modifier, toward = maneuver.type, maneuver.modifier, way.toward if maneuver.faces_signpost else ""
        if not toward and maneuver.leads_to is not None:
            onward = self._wording[language](maneuver.leads_to)
            toward = onward.phrase if onward.name else ""
        if maneuver.road == THE_STEPS and modifier == "straight":
            kind = "climb"
        elif maneuver.is_brief and stays:
            kind = "fork plain"
        sentence = _sentence(language, kind, modifier, maneuver.exit, stays, toward != "", way.is_plain)
        return sentence.format(way.phrase, toward)

    def _with_new_names(self, instruction: str, maneuver: Maneuver, way: Wording, language: str) -> str:
        phrases, names, last = LANGUAGES[language].phrases, [], way.phrase
        for later in maneuver.becomes:
            name = self._wording[language](later.way).phrase
            if name != last:
                names.append(name)
            last = name
        if names and maneuver.leads_to == maneuver.becomes[0].way and names[0] in instruction:
            del names[0]
        if not names:
            return instruction
        key = "becomes" if way.name and way.phrase in instruction else "leads onto"
        return reduce(phrases["then"].format, names[1:], phrases[key].format(instruction, names[0]))


def _stays_on(maneuver: Maneuver, way: Wording, told: Wording, last_instruction: str) -> bool:
    """Two names may be one in translation, and the last step may have read out a signpost in place of its street."""
    is_same = maneuver.stays or (way.name is not None and way.phrase == told.phrase)
    return is_same and (way.name or way.phrase) in last_instruction


class _Slot(int):
    """Leaves a slot open, in the form that the sentence asks for."""

    def __format__(self, form: str) -> str:
        return f"{{{int(self)}:{form}}}" if form else f"{{{int(self)}}}"


@cache
def _sentence(
    language: str, key: str, modifier: str, exit_number: int, stays: bool, has_signpost: bool, is_plain: bool
) -> str:
    """The sentence for a maneuver, with {0} where the street goes and {1} for what the signpost says."""
    messages = LANGUAGES[language]
    if key == "roundabout" and not exit_number:
        key = "enter roundabout"
    elif key == "on ramp" and modifier == "straight":
        key = "ramp ahead"
    elif (key == "new name" and not modifier.startswith(("straight", "slight"))) or key == "continue":
        key = "turn"
    elif key == "notification":
        key = "land"
    keys = [f"{key} on"] * stays + [f"{key} toward"] * has_signpost + [f"{key} plain"] * is_plain + [key]
    ordinals = dict(enumerate(messages.ordinals, 1))
    sentence = next(filter(None, map(messages.sentences.get, keys))).format(
        turn=messages.turns[modifier],
        side=messages.sides.get(modifier.rpartition(" ")[2]),
        exit=ordinals.get(exit_number) or messages.phrases["ordinal"].format(exit_number),
        street=_Slot(0),
        toward=_Slot(1),
    )
    return sentence[0].upper() + sentence[1:]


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
