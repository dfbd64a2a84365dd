import pytest

import navplanner as nav
from navplanner.streets.directions.measures import describe_distance
from navplanner.support.languages import LANGUAGES
from tests.streets.directions.told import told
from tests.streets.sketch import Sketch

CROSSING = "       d\n\na      b      c"


@pytest.mark.parametrize(
    ("language", "tags", "instruction"),
    [
        ("de", {"highway": "path"}, "Links abbiegen auf den Weg"),
        ("de", {"highway": "steps"}, "Links abbiegen über die Treppe"),
        ("de", {"name": "Via Roma", "name:de": "Romstraße"}, "Links abbiegen in die Romstraße"),
        ("de", {"name": "Berliner Straße"}, "Links abbiegen in die Berliner Straße"),
        ("de", {"name": "Alter Weg"}, "Links abbiegen auf Alter Weg"),
        ("de", {"ref": "B 27"}, "Links abbiegen auf die B 27"),
        ("es", {"highway": "path"}, "Gire a la izquierda por el camino"),
        ("es", {"highway": "steps"}, "Gire a la izquierda por las escaleras"),
        ("es", {"name": "Calle Mayor"}, "Gire a la izquierda por la Calle Mayor"),
        ("fr", {"highway": "path"}, "Tournez à gauche sur le sentier"),
        ("fr", {"name": "Avenue Foch"}, "Tournez à gauche sur l’Avenue Foch"),
        ("fr", {"name": "Ruemont {0}"}, "Tournez à gauche sur Ruemont {0}"),
        ("pt", {"highway": "path"}, "Vire à esquerda no caminho"),
        ("pt", {"name": "Rua Nova"}, "Vire à esquerda na Rua Nova"),
        ("pt", {"name": "High Street"}, "Vire à esquerda em High Street"),
    ],
)
def test_a_way_gets_the_article_that_its_name_needs(tmp_path, language, tags, instruction):
    sketch = Sketch(tmp_path, CROSSING, {"abc": {"name": "Main"}, "bd": tags})
    assert told(sketch.planner("foot").route(sketch["a"], sketch["d"]), language=language) == [instruction]


@pytest.mark.parametrize(
    ("language", "instructions"),
    [
        ("de", ["Start auf dem Weg Richtung Osten", "Ziel erreicht"]),
        ("es", ["Diríjase al este por el camino", "Ha llegado a su destino"]),
        ("fr", ["Partez vers l’est sur le sentier", "Vous arrivez à destination"]),
        ("pt", ["Siga para o leste pelo caminho", "Você chegou ao seu destino"]),
    ],
)
def test_departing_and_arriving(tmp_path, language, instructions):
    sketch = Sketch(tmp_path, "a      b", {"ab": {"highway": "path"}})
    steps = sketch.planner("foot").route(sketch["a"], sketch["b"]).directions(language=language)
    assert [step.instruction for step in steps] == instructions


def test_a_roundabout_and_new_names(monaco):
    route = monaco.route("Stade Louis II", "Casino de Monte Carlo")
    assert told(route, language="fr")[1] == (
        "Au rond-point, prenez la deuxième sortie pour rester sur l’Avenue Albert II, "
        "qui devient le Tunnel Rocher Palais, puis le Boulevard Albert 1er"
    )


@pytest.mark.parametrize("mode", ["car", "foot"])
def test_real_routes_have_the_same_steps_in_every_language(monaco_file, mode):
    planner = nav.Planner.open(monaco_file, mode)
    route = planner.trip(nav.read_stops(monaco_file.with_name("stops.csv"))).route
    for language in LANGUAGES:
        steps = route.directions(language=language)
        assert [step.location for step in steps] == [step.location for step in route.steps]
        for step in steps:
            assert type(step.instruction) is str and not step.instruction[0].islower()
            assert not any(flaw in step.instruction for flaw in ("{", "  ", "None"))


def test_distances_have_the_marks_of_the_language():
    assert [describe_distance(metres, language="de") for metres in (1234, 1_250_000)] == ["1,2 km", "1.250 km"]
    assert describe_distance(1_250_000, language="fr") == "1\u202f250 km"
    assert describe_distance(700, language="pt", units="imperial") == "0,4 mi"
