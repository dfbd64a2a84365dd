from navplanner.errors import BadInput, OffMap, all_at_once


def test_one_problem_keeps_its_class():
    problem = OffMap("Too far.")
    assert all_at_once([problem]) is problem


def test_several_problems_are_listed_and_the_rest_counted():
    error = all_at_once([OffMap("Which?\n  This"), *(BadInput(f"Row {row}.") for row in range(24))])
    lines = str(error).splitlines()
    assert type(error) is OffMap
    assert lines[:4] == ["There are 25 problems:", "  Which?", "    This", "  Row 0."]
    assert lines[-2:] == ["  Row 18.", "  and 5 more."]
