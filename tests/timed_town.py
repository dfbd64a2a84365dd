"""A town in Lisbon with timed rules, and traffic for it. 11 January 2027 is a Monday."""

from tests.streets.sketch import Sketch

CLOSED, OPEN = "2027-01-11T08:10", "2027-01-11T12:00"


def timed_town(folder):
    """From a to d, the short way closes from eight to nine. Only Park Drive leads to z, and it closes at night."""
    ways = {
        "ab": "", "cd": "", "befc": "", "bc": {"name": "Short Street", "access:conditional": "no @ (08:00-09:00)"},
        "dz": {"name": "Park Drive", "access:conditional": "no @ (20:00-06:00)"},
    }  # fmt: skip
    town = Sketch(folder, "a b c d       z\n\n  e f", ways, at=(38.72, -9.14))
    town.traffic = folder / "traffic.csv"
    town.traffic.write_text("version,mode,slowdown\n1,car,2\n")
    return town


def typed(town, marks):
    return ["{:.6f},{:.6f}".format(*town[mark]) for mark in marks]
