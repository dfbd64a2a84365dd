"""What to call a way."""

from dataclasses import dataclass

from navplanner.streets.directions.streetscape import IS_FERRY, IS_LINK, IS_ROUND, IS_STEPS
from navplanner.streets.network.ways import Ways
from navplanner.support.languages import LANGUAGES

PATHS = ("footway", "bridleway", "corridor", "platform", "pier")


@dataclass(frozen=True, slots=True)
class Wording:
    """In one language."""

    name: str | None
    phrase: str
    """The name and the number, or a word such as "the path". It takes its article in a sentence."""
    toward: str
    """What its signpost says, if anything."""
    is_plain: bool
    """Whether it is better to say nothing than its phrase, which is "the road" or the like."""


def word_way(ways: Ways, language: str, way: int) -> Wording:
    messages, names, flags = LANGUAGES[language], ways.names(way), ways.flags.item(way)

    def listed(*values: str | None) -> str:
        text = ";".join(filter(None, values))
        return messages.phrases["list"].join(map(str.strip, text.split(";"))) if ";" in text else text

    name, ref = listed(names.get(f"name:{language}") or names.get("name")), listed(names.get("ref"))
    kind = ways.kinds[ways.kind.item(way)].partition(";")[0]
    kind = "roundabout" if flags & IS_ROUND else "link" if flags & IS_LINK else "path" if kind in PATHS else kind
    word = messages.unnamed.get(kind, messages.unnamed["road"])
    if flags & (IS_FERRY | IS_STEPS) and (name or ref):
        phrase = messages.phrases["aside"].format(word, name or ref)
    elif name and ref not in name:
        phrase = messages.phrases["aside"].format(name, ref)
    else:
        phrase = name or ref or word
    is_plain = phrase in (messages.unnamed["road"], messages.unnamed["link"])
    toward = listed(names.get("destination:ref"), names.get("destination"))
    return Wording(name or ref or None, messages.noun(phrase), toward and messages.noun(toward), is_plain)
