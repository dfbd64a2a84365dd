import copy
import json
import pickle

import pytest

import navplanner as nav
from navplanner.phrase import Phrase
from navplanner.render.text.street_text import StreetText
from navplanner.render.text.wording import Wording
from tests.streets.sketch import Sketch

GERMAN = Wording("de")
NIGHT = "no @ (22:00-06:00)"


def failure(ask, *arguments):
    with pytest.raises(nav.NavError) as caught:
        ask(*arguments)
    return caught.value


@pytest.fixture
def pass_road(tmp_path):
    names = {"name": "Via Roma", "name:de": "Romstraße"}
    sketch = Sketch(tmp_path, "a      b", {"ab": names | {"access:conditional": NIGHT}})
    return sketch.planner().route(sketch["a"], sketch["b"])


def test_numbers_get_the_marks_of_the_language_and_text_does_not():
    assert [GERMAN.say("{} min", value) for value in (2.5, 1200, "2.5")] == ["2,5 Min.", "1.200 Min.", "2.5 Min."]


def test_what_is_not_in_the_catalogue_is_left_as_it_is():
    assert GERMAN.kind("post office") == "Postfiliale"
    assert GERMAN.kind("lavoir") == "lavoir"
    assert GERMAN.note("Any {text}.") == "Any {text}."
    assert GERMAN.note(Phrase("Unheard of {}", "{0}")) == "Unheard of {0}"


def test_a_note_is_english_until_it_is_shown_even_after_copying(pass_road):
    (note,) = pass_road.notes
    assert json.loads(json.dumps(note)) == note == f"Via Roma may be closed: access:conditional={NIGHT}"
    for each in (note, copy.deepcopy(note), pickle.loads(pickle.dumps(note))):
        assert each == note
        assert GERMAN.note(each) == f"Romstraße ist möglicherweise gesperrt: access:conditional={NIGHT}"


def test_a_stop_goes_by_its_street_in_the_language(pass_road):
    assert pass_road.origin.street == Wording("fr").street(pass_road.origin) == "Via Roma"
    assert GERMAN.street(pass_road.origin) == "Romstraße"
    assert GERMAN.between(pass_road.origin, pass_road.destination) == "Romstraße → Romstraße"


def test_an_approximate_place_is_marked_in_labels_directions_and_notes(monaco):
    route = monaco.route("Casino de Monte Carlo", "999 Rue Grimaldi, La Condamine")
    assert route.destination.label == "999 Rue Grimaldi (approximate)"
    assert GERMAN.label("Depot (approximate)") == "Depot (ungefähr)"
    assert route.directions(language="de")[-1].instruction.startswith("999 Rue Grimaldi (ungefähr) erreicht")
    text = StreetText("de").routes([route])
    assert "Nach: 999 Rue Grimaldi (ungefähr) (Adresse, La Condamine)" in text
    assert "Hinweis: „999 Rue Grimaldi (ungefähr)“: Hausnummer 999 fehlt in der Karte. Gezeigt wird" in text


def test_a_place_with_no_name_goes_by_its_kind():
    assert GERMAN.label(nav.Place("Pharmacy", "pharmacy", 0, 0).label) == "Apotheke"
    assert GERMAN.label(nav.Place("Pharmacy", "restaurant", 0, 0).label) == "Pharmacy"


def test_no_route_in_an_error_and_in_the_note_of_a_matrix(tmp_path):
    sketch = Sketch(tmp_path, "a        b        c        d", {"ab": {}, "bc": {"toll": "yes"}, "cd": {}})
    planner, ends = sketch.planner().avoiding(kinds=["toll"]), [nav.Stop(name, sketch[name], 2) for name in "ad"]
    problem = (
        "Es gibt keine Route mit dem Auto von „a“ (Zeile 2) nach „d“ (Zeile 2). "
        "Der Weg ist durch diese Sperrung abgeschnitten: Mautstraßen."
    )
    error = failure(planner.route, *ends)
    assert GERMAN.note(error) == GERMAN.note(str(error)) == problem
    assert Wording().note(error) == str(error)
    assert [*map(GERMAN.note, planner.matrix(ends).notes)] == [f"Für 2 der 4 Paare gibt es keine Route. {problem}"]


def test_points_off_the_map_and_unknown_names_all_at_once(monaco):
    error = failure(monaco.matrix, [nav.Stop("See", (43.70, 7.45), 2), nav.Stop("X", "Qqqqzzzz", 3)])
    assert GERMAN.note(pickle.loads(pickle.dumps(error))).splitlines() == [
        "Es gibt 2 Probleme:",
        "  „See“ (Zeile 2) liegt 3,7 km von der nächsten nutzbaren Straße entfernt, erlaubt sind 500 m.",
        "  „X“ (Zeile 3): Kein Ort auf dieser Karte heißt „Qqqqzzzz“. "
        "Versuchen Sie einen anderen Namen oder Breite,Länge.",
        'Mit --keep-going (in Python errors="coerce") gibt es dafür je eine leere Zeile samt Grund.',
    ]


@pytest.mark.parametrize("language", ["de", "es", "fr", "pt", "zh"])
def test_each_line_of_an_ambiguous_message_still_finds_its_place(monaco, language):
    error = failure(monaco.resolve, "pharmacy")
    heading, *lines, _ = Wording(language).note(error).splitlines()
    assert "fits" not in heading and Wording(language).kind("pharmacy") in lines[0]
    assert [monaco.resolve(line).place.osm for line in lines] == [place.osm for place in error.candidates[:10]]
