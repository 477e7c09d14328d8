"""A column of cells as numbers, whichever way round it uses points and commas."""

import numpy as np
import pandas as pd

from lecture_lib.data.cells import NUMBER, AmbiguousError, first_of, quoted

_OTHER = {".": ",", ",": "."}


def to_numbers(cells: pd.Series, decimal: str | None, usual_mark: str | None) -> pd.Series:
    """``decimal`` is the mark that the user insists on, and ``usual_mark`` the one the rest of the file suggests."""
    written = cells.map(type).eq(str)
    text = cells[written]
    numbers = cells.where(~written).astype(float)
    if len(text):
        mark = _decimal_mark(text, decimal, usual_mark)
        plain = str.maketrans(mark + "−", ".-", _OTHER[mark] + " '’\xa0\u202f\u2009")
        numbers[written] = np.array([float(cell.translate(plain)) for cell in text])
    if np.isinf(numbers).any():
        raise ValueError(f"{first_of(cells[np.isinf(numbers)])} is too large a number.")
    return numbers


def certain_marks(text: pd.Series) -> set[str]:
    """The decimal marks that some cell uses beyond doubt, as 0,5 does and 1,234 does not."""
    point, comma = (text.str.fullmatch(NUMBER[mark]) for mark in ".,")
    return {mark for mark, only in ((".", point & ~comma), (",", comma & ~point)) if only.any()}


def _decimal_mark(text: pd.Series, decimal: str | None, usual_mark: str | None) -> str:
    fits = {mark: text.str.fullmatch(pattern) for mark, pattern in NUMBER.items()}
    if not (either := fits["."] | fits[","]).all():
        raise ValueError(f"{first_of(text[~either])} is not a number. Correct the cell, or empty it to skip the row.")
    if decimal:
        if not fits[decimal].all():
            raise ValueError(f"{first_of(text[~fits[decimal]])} is not a number if the decimal mark is {decimal!r}.")
        return decimal

    certain = {mark: text[~fits[_OTHER[mark]]] for mark in NUMBER}
    rare, common = sorted(certain, key=lambda mark: len(certain[mark]))
    if len(certain[rare]):
        raise ValueError(
            f"{first_of(certain[rare])} uses points and commas differently from {quoted(certain[common].iloc[0])} "
            f"in row {certain[common].index[0]}. Write the whole column one way."
        )
    mark = common if len(certain[common]) else usual_mark

    # A wrong guess is out by a factor of 1000, so 1,234 counts as thousands only beside the likes of 1,234.5.
    doubtful = text[fits["."] & fits[","]]
    if not (mark and certain[mark].str.contains(_OTHER[mark], regex=False).any()):
        doubtful = doubtful[doubtful.str.contains(f"[{_OTHER[mark]}]" if mark else "[.,]")]
        if len(doubtful):
            cell = doubtful.iloc[0]
            readings = f"{cell.replace(',', '.')} or {cell.replace(',', '').replace('.', '')}"
            raise AmbiguousError(f"{first_of(doubtful)} is ambiguous: it could mean {readings}.", "decimal")
    return mark or "."
