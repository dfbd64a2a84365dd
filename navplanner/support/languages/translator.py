"""Say an English phrase, note, label or number in one language."""

import re
from collections.abc import Iterable

from navplanner.errors import choose
from navplanner.phrase import APPROXIMATE, Kind, Mode, Numeral, Phrase, StreetName, approximate, in_english
from navplanner.support.languages import LANGUAGES

ONLY_SENTENCES = re.compile(r"\{\}( \{\})+")
# These hold their own space.
FULL_WIDTH_STOPS = ("。", "？", "！")


class Translator:
    """What a language lacks stays English."""

    def __init__(self, language: str = "en") -> None:
        self.language, self.messages = language, choose("language", language, LANGUAGES)

    def say(self, phrase: str, *values: object) -> str:
        """An English phrase in this language, with each {} filled. Numbers get this language's marks."""
        return self.messages.page.get(phrase, phrase).format(*map(self.note, values))

    def note(self, text: object) -> str:
        """A note, an error or its message, a street's name or a number, as far as it remembers what it is."""
        if type(text) is str:
            return text
        match text := in_english(text):
            case Phrase() if ONLY_SENTENCES.fullmatch(text.pattern):
                return self.sentences(*map(self.note, text.values))
            case Phrase():
                return text.fill(self.messages.notes.get(text.pattern, text.pattern), map(self.note, text.values))
            case Numeral():
                return self.messages.numeral(text)
            case StreetName():
                return self.names(text.tags.get(f"name:{self.language}") or str(text))
            case Kind() if text[:1].isupper() and text.lower() in self.messages.kinds:
                kind = self.kind(text.lower())
                return kind[0].upper() + kind[1:]
            case Kind():
                return self.kind(text)
            case Mode() if self.language != "en" and text in self.messages.modes:
                mode = self.mode(text)
                return mode[0].lower() + mode[1:]
        return text

    def sentences(self, *sentences: str) -> str:
        spaced = (each if each.endswith(FULL_WIDTH_STOPS) else f"{each} " for each in sentences[:-1])
        return "".join([*spaced, *sentences[-1:]])

    def listed(self, items: Iterable[str]) -> str:
        return self.messages.phrases["list"].join(items)

    def names(self, tag: str) -> str:
        """A tag parts several names by semicolons, as where osmnx has merged streets."""
        return self.listed(map(str.strip, tag.split(";"))) if ";" in tag else tag

    def label(self, text: str) -> str:
        """What a stop or a place is called, with its mark if it is approximate."""
        return self.note(approximate(text) if text.endswith(APPROXIMATE) else text)

    def kind(self, place_kind: str) -> str:
        """An uncommon one goes by the value of its tag."""
        return self.messages.kinds.get(place_kind) or str(place_kind)

    def mode(self, name: str) -> str:
        """A user's own profile goes by its name."""
        return self.messages.modes.get(name, name)

    def number(self, value: float, form: str = ",") -> str:
        """`form` is as for `format`."""
        return self.messages.numeral(format(value, form))
