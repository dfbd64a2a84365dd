"""A column of costs or of demand, as a spreadsheet in any country writes it."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from math import isnan, nan

import numpy as np

from navplanner.errors import MAX_PROBLEMS_LISTED, BadInput, all_at_once
from navplanner.support.arrays import Floats

GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:[,\s'’]\d{3})+(?:\.\d*)?")
SWAP_MARKS = str.maketrans(".,", ",.")


def read_amounts(cells: Sequence[str], title: str, where: Callable[[int], str], *, may_be_empty: bool) -> Floats:
    """`where` names a row. An empty cell is NaN."""
    amounts, problems = amounts_and_problems(cells, title, may_be_empty=may_be_empty)
    if problems:
        listed = islice(problems.items(), MAX_PROBLEMS_LISTED)
        raise all_at_once([BadInput(f"{where(row)}: {problem}") for row, problem in listed], len(problems))
    return amounts


def amounts_and_problems(cells: Sequence[str], title: str, *, may_be_empty: bool) -> tuple[Floats, dict[int, str]]:
    """The column as a whole tells whether "1,000" is a thousand or one. A row with a problem is NaN."""
    by_point = {cell: _amount(cell) for cell in set(cells)}
    amounts, doubtful = dict(by_point), set[str]()
    if any("," in cell for cell in by_point):
        by_comma = {cell: _amount(cell.translate(SWAP_MARKS)) for cell in by_point}
        needs_point = any(isnan(by_comma[cell]) and not isnan(by_point[cell]) for cell in by_point)
        needs_comma = any(isnan(by_point[cell]) and not isnan(by_comma[cell]) for cell in by_point)
        if needs_comma:
            amounts |= {cell: amount for cell, amount in by_comma.items() if not isnan(amount)}
        if needs_point == needs_comma:
            doubtful = {cell for cell in by_point if abs(by_point[cell] - by_comma[cell]) > 0}

    def problem(cell: str) -> str:
        if cell not in doubtful:
            return f'"{cell[:80]}" is no number of {title}.'
        readings = f"{by_point[cell]:g} or {by_comma[cell]:g}"
        return f'"{cell}" may mean {readings}. Write the {title} column with no comma in it.'

    wrong = doubtful | {cell for cell, amount in amounts.items() if isnan(amount) and (cell or not may_be_empty)}
    amounts |= dict.fromkeys(wrong, nan)
    problems = {row: problem(cell) for row, cell in enumerate(cells) if cell in wrong}
    return np.array([amounts[cell] for cell in cells], float), problems


def _amount(cell: str) -> float:
    """With a decimal point, or else NaN."""
    try:
        return float(re.sub(r"[^-\d.]", "", cell) if GROUPED.fullmatch(cell) else cell)
    except ValueError:
        return nan
