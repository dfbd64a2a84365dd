import pickle

import navplanner as nav
from navplanner.render.replay.streets import street_replay


def test_a_pickled_comparison_still_replays(monaco, tmp_path):
    comparison = monaco.compare((43.7276, 7.4156), (43.7392, 7.4280), ["astar"])
    copy = pickle.loads(pickle.dumps(comparison))
    nav.save(copy, tmp_path / "replay.html")
    assert street_replay(copy)["trials"] == street_replay(comparison)["trials"]
