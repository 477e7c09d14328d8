"""Finding the row of column names under whatever titles and remarks a sheet starts with."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from lecture_lib.data.cells import is_label, is_value
from lecture_lib.data.sheets import TOP_ROWS, Row


def folded(name: object) -> str:
    """A name without the differences nobody means: letter case, spacing, accents' encoding, numpy's leading #."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().removeprefix("#").split())


def find_header(rows: list[Row], wanted: Sequence[str]) -> int | None:
    """The index of the row that has the wanted names, or else of the row that looks most like a header."""
    top, names = rows[:TOP_ROWS], {folded(name) for name in wanted}
    for i, row in enumerate(top):
        if names and names <= set(map(folded, row)):
            return i

    # The data start at two values in a row, unless they are a remark such as "latitude, 19.5, longitude, −155.6".
    filled = [i for i, row in enumerate(top) if row.count("") < len(row)]
    starts = (
        i for i, j in pairwise(filled + filled[-1:]) if sum(map(is_value, top[i])) >= 2 and any(map(is_value, top[j]))
    )
    start = next(starts, None)
    if start is None:
        return max(filled, key=lambda i: sum(map(is_label, top[i])), default=None)
    # A title fills only the first cell, and a row of units holds brackets or bare signs such as $ and %.
    for i in reversed(range(start)):
        labels = [str(cell) for cell in top[i][1:] if is_label(cell)]
        if any(re.match(r"(?![(\[]).*[^\W\d_]", label) for label in labels) and not any(map(is_value, top[i])):
            return i
    # Some names are numbers themselves, as in "wavelength, 2019, 2020".
    below = top[start + 1] if start + 1 < len(top) else ()
    return start if any(is_label(a) and is_value(b) for a, b in zip(top[start], below, strict=False)) else None


def column_names(header: Row) -> list[str]:
    """A different name for every column. One that is unnamed, or shares its name, is known by its position."""
    names = [" ".join(str(cell).split()) for cell in header]
    uses = Counter(names)
    return [
        f"column {number}" if not name else name if uses[name] == 1 else f"{name} (column {number})"
        for number, name in enumerate(names, 1)
    ]
