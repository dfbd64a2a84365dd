import pickle

import navplanner as nav
from navplanner.render.replay.streets import street_replay
from tests.streets.sketch import Sketch


def test_a_pickled_comparison_still_replays(monaco, tmp_path):
    comparison = monaco.compare((43.7276, 7.4156), (43.7392, 7.4280), ["astar"])
    copy = pickle.loads(pickle.dumps(comparison))
    nav.save(copy, tmp_path / "replay.html")
    assert street_replay(copy)["trials"] == street_replay(comparison)["trials"]


def test_what_is_avoided_is_listed_with_the_languages_comma(tmp_path):
    sketch = Sketch(tmp_path, "a      b      c", {"ab": {}, "bc": {"toll": "yes"}})
    comparison = sketch.planner().avoiding(kinds=["toll", "ferry"]).compare(sketch["a"], sketch["b"], ["astar"])
    (change,) = street_replay(comparison, language="zh")["changes"]
    assert "、" in change["label"] and "," not in change["label"]
