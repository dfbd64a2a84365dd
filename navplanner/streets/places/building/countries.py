"""The names of countries, from the Unicode locale data in Babel."""

from collections.abc import Iterable
from functools import cache

from babel import Locale
from babel.languages import get_official_languages
from babel.localedata import exists

from navplanner.streets.places.words import fold, name_key

LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "pt", "ru", "zh", "da", "sv", "fi", "pl")
INFORMAL = {
    "US": "USA,United States of America",
    "GB": "UK,Great Britain,England,Scotland,Wales,Northern Ireland",
    "RU": "РФ,Russian Federation,Российская Федерация",
    "NL": "Holland,The Netherlands",
    "CZ": "Czech Republic",
}


def country_names(local_countries: Iterable[str]) -> dict[str, str]:
    """Two-letter codes by name, in some widely used languages and those of the map's own countries."""
    local = (language for code in local_countries for language in get_official_languages(code, de_facto=True))
    return {key: code for each in (*filter(exists, local), *LANGUAGES[::-1]) for key, code in _names_in(each).items()}


@cache
def _names_in(language: str) -> dict[str, str]:
    official = [(name, code) for code, name in Locale.parse(language).territories.items() if code.isalpha()]
    informal = [(name, code) for code, names in INFORMAL.items() for name in names.split(",")]
    names = {name_key(fold(name)): code for name, code in official + informal}
    # In an address, Georgia is far more often the state.
    return names | {"georgia": "US"}
