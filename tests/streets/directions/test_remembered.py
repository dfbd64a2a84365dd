from navplanner.streets.directions import remembered


def test_a_value_is_made_once_and_only_so_many_are_kept(monkeypatch):
    monkeypatch.setattr(remembered, "MOST_REMEMBERED", 3)
    made = []
    words = remembered.Remembered(lambda number: made.append(number) or str(number))
    assert [words[number] for number in (1, 2, 1, 3, 2)] == [*"12132"] and made == [1, 2, 3]
    assert [words[number] for number in range(10)] == [*"0123456789"] and len(words) <= 3
