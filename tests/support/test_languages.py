"""Every language says all that the package can, and nothing else."""

import ast
import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from string import Formatter
from types import SimpleNamespace

import pytest
from babel.numbers import format_decimal
from typer.testing import CliRunner

import navplanner as nav
from navplanner.cli import app
from navplanner.support.languages import CODES, LANGUAGES

ENGLISH, CHINESE = LANGUAGES["en"], LANGUAGES["zh"]
PACKAGE = Path(nav.__file__).parent
TABLES = ("sentences", "turns", "sides", "unnamed", "phrases", "units", "modes", "terminal")
TRANSLATIONS = {code: messages for code, messages in LANGUAGES.items() if code != "en"}
SCRIPT_SAY = re.compile(r"""(?<!function )\bsay\(\s*("(?:[^"\\]|\\.)*"|'[^'\\]*'|[^\n]*)""")
ENDS = (43.7276, 7.4156), (43.7392, 7.428)

every_language = pytest.mark.parametrize("messages", LANGUAGES.values(), ids=LANGUAGES)
every_translation = pytest.mark.parametrize("messages", TRANSLATIONS.values(), ids=TRANSLATIONS)


def first_arguments(source, function):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and function in (getattr(node.func, "id", ""), getattr(node.func, "attr", "")):
            yield node.args[0]


def python_literals(source, function):
    inside = (part for argument in first_arguments(source, function) for part in ast.walk(argument))
    texts = (part.value for part in inside if isinstance(part, ast.Constant) and isinstance(part.value, str))
    return {text for text in texts if text.replace("{}", "").strip()}


def script_literals(source):
    arguments = SCRIPT_SAY.findall(source)
    assert [each for each in arguments if each[0] not in "\"'"] == [], "say needs a literal, or it cannot be checked"
    return {json.loads(each) if each[0] == '"' else each[1:-1] for each in arguments}


@cache
def phrases_in_use():
    page, notes = set(), set()
    for file in PACKAGE.rglob("*.py"):
        source = file.read_text("utf-8")
        if "Phrase(" in source:
            notes |= python_literals(source, "Phrase")
        if "say(" in source and file.parent.name != "cli":  # where `say` prints
            page |= python_literals(source, "say")
    for file in PACKAGE.rglob("*.js"):
        page |= script_literals(file.read_text("utf-8"))
    return {"page": page, "notes": notes}


def slots(text):
    """Their names, or else their positions."""
    names = [name for _, name, _, _ in Formatter().parse(text) if name is not None]
    return sorted(names) if any(names) else list(map(str, range(len(names))))


def test_literals_are_found_however_they_are_written():
    assert python_literals('w.say("a" if x else "b {}", "no"); say(\n"c" "d"); essay("no")', "say") == {
        "a",
        "b {}",
        "cd",
    }
    assert script_literals('say(\n  "a \\"b\\"", say(\'"c"\')); essay("no"); function say(x)') == {'a "b"', '"c"'}
    assert slots("{1} {0}") == slots("{} {}") != slots("{} {1}")


@every_translation
@pytest.mark.parametrize("table", ["page", "notes"])
def test_a_language_has_just_the_phrases_in_use_with_their_slots(messages, table):
    used, translated = phrases_in_use()[table], getattr(messages, table)
    assert sorted(used - set(translated)) == [], "missing"
    assert sorted(set(translated) - used) == [], "stale"
    assert [english for english, text in translated.items() if slots(text) != slots(english)] == [], "other slots"


@every_translation
def test_a_language_has_every_message_and_kind(messages):
    for name in TABLES:
        ours, english = getattr(messages, name), getattr(ENGLISH, name)
        assert {key: slots(text) for key, text in ours.items()} == {key: slots(text) for key, text in english.items()}
    assert len(messages.compass) == 8
    assert messages.terminal["stops"].count("|") == ENGLISH.terminal["stops"].count("|")
    assert set(messages.kinds) == set(CHINESE.kinds)


@every_language
def test_any_name_has_every_form_that_a_sentence_asks_for(messages):
    texts = [text for name in TABLES for text in getattr(messages, name).values()]
    forms = {form for text in texts for _, _, form, _ in Formatter().parse(text) if form}
    assert all(set(articles) == forms for articles in messages.articles.values())
    if forms:
        assert list(messages.articles)[-1] == ""
        assert [
            word for word in messages.unnamed.values() if messages.noun(word).articles is messages.articles[""]
        ] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_numbers_are_written_as_the_unicode_locale_data_says(code):
    assert LANGUAGES[code].numeral("1,234,567.5") == format_decimal(1234567.5, locale=code)


def test_starting_the_command_loads_no_language():
    script = "import sys, navplanner.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert [code for code in CODES if f"navplanner.support.languages.{code}" in loaded] == []


def test_one_more_table_is_enough_for_python_the_command_line_and_pages(monaco_file, monkeypatch, tmp_path):
    marked = {name: {key: f"¡{text}" for key, text in getattr(ENGLISH, name).items()} for name in TABLES}
    module = SimpleNamespace(MESSAGES=ENGLISH._replace(**marked, page={"Directions": "¡Directions"}))
    monkeypatch.setitem(sys.modules, "navplanner.support.languages.xx", module)
    monkeypatch.setattr("navplanner.support.languages.CODES", [*CODES, "xx"])

    steps = nav.Planner.open(monaco_file).route(*ENDS).directions(language="xx")
    assert all(step.instruction.startswith("¡") for step in steps) and steps[0].distance_text.startswith("¡")

    origin, destination = ("{},{}".format(*end) for end in ENDS)
    line = ["route", monaco_file, "--from", origin, "--to", destination, "--language", "xx", "-o", tmp_path / "a.html"]
    printed = CliRunner().invoke(app, list(map(str, line)), catch_exceptions=False).stdout
    assert all(text in printed for text in ("¡From:", "¡By car", steps[0].instruction))
    page = (tmp_path / "a.html").read_text("utf-8")
    assert all(text in page for text in ("¡Directions", "¡By car", steps[0].instruction))
