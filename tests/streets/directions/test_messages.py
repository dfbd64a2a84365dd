from string import Formatter

import pytest

from navplanner.streets.directions.messages import ENGLISH, LANGUAGES


def blanks(table):
    return {
        key: sorted(name for _, name, _, _ in Formatter().parse(text) if name is not None)
        for key, text in table.items()
    }


@pytest.mark.parametrize("messages", LANGUAGES.values(), ids=LANGUAGES)
@pytest.mark.parametrize("table", ["sentences", "turns", "sides", "unnamed", "phrases", "units"])
def test_every_language_has_every_message_with_the_same_blanks(messages, table):
    assert blanks(getattr(messages, table)) == blanks(getattr(ENGLISH, table))
