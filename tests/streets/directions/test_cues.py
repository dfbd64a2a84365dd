import numpy as np

from navplanner.streets.directions.cues import CUE, cue_reader


def test_a_reader_gives_the_fields_that_it_was_asked_for():
    cues = np.frombuffer(bytearray(np.random.default_rng(0).bytes(3 * CUE.itemsize)), CUE)
    cues["lon"], cues["stays"] = [1.5, -2.5, 0], [True, False, True]
    fields = ["namesake", "exit", "gist", "lon", "stays", "road"]
    assert list(cue_reader(" ".join(fields))(cues)) == cues[fields].tolist()
