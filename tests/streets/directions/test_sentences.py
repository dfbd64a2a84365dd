import pytest

from navplanner.streets.directions.cues import ARRIVE, CHANGE_FERRY, MODIFIERS, ROUNDABOUT, STRAIGHT, TURN, pack_gist
from navplanner.streets.directions.sentences import KEYS, STAYS, phrasebook
from navplanner.support.languages import LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_sentence_has_one_gap_at_most(language):
    # A change of ferries takes the words for boarding.
    for kind in KEYS.keys() - {ARRIVE, CHANGE_FERRY}:
        *_, sentences = phrasebook(language)[pack_gist(TURN, kind, MODIFIERS.index("left"), 7, 2)]
        for before, gap, _, after in sentences:
            assert gap in ("street", "toward", "") and not {"{", "}"} & {*before, *after}
            assert before + after and not before[:1].islower()


def test_a_gist_holds_any_exit():
    kind, modifier, exit_number, sentences = phrasebook("en")[pack_gist(ROUNDABOUT, ROUNDABOUT, STRAIGHT, 0, 5000)]
    assert (kind, modifier, exit_number) == ("roundabout", "straight", 5000)
    assert sentences[STAYS] == ("At the roundabout, take the number 5000 exit to stay on ", "street", "", "")
