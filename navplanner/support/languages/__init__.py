"""Every phrase of directions, terminal text, pages and notes. A new language is one more table, listed here."""

from navplanner.support.languages.de import GERMAN
from navplanner.support.languages.en import ENGLISH
from navplanner.support.languages.es import SPANISH
from navplanner.support.languages.fr import FRENCH
from navplanner.support.languages.pt import PORTUGUESE
from navplanner.support.languages.zh import CHINESE

# By the code in OpenStreetMap's name:<code> tags.
LANGUAGES = {"en": ENGLISH, "de": GERMAN, "es": SPANISH, "fr": FRENCH, "pt": PORTUGUESE, "zh": CHINESE}
