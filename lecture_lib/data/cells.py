"""What the text of one cell looks like, and how to complain about it."""

import re
from typing import Literal

import pandas as pd

# An empty cell, as spreadsheets, R, numpy and databases export it.
EMPTY = frozenset({"", "NA", "NaN", "nan", "#N/A", "NULL", "null"})


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’\xa0\u202f\u2009]\d{{3}})+"
    plain = rf"(?:\d+(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+−]?\d+)?"
    return re.compile(rf"[-+−]?(?:{plain}|{grouped}(?:[{decimal}]\d*)?)")


NUMBER = {".": _number(".", ","), ",": _number(",", ".")}

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_PART = rf"(?:\d{{1,4}}|{_MONTH})"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|[-+]\d\d(?::?\d\d)?))?"
DATE = re.compile(
    rf"^(?P<day>{_PART}(?:[-/., ]+{_PART}){{2}}|\d{{4}}[-/]\d\d?|\d\d?[-/]\d{{4}}|{_MONTH}[-/ ]\d{{2,4}})"
    rf"(?:(?:T|,? +)(?P<time>{_TIME}))?$",
    re.IGNORECASE,
)


class AmbiguousError(ValueError):
    """The file can be read in two ways, and the argument named by ``option`` would settle it."""

    def __init__(self, cause: str, option: Literal["decimal", "dayfirst"]) -> None:
        choices = "decimal='.' or decimal=','" if option == "decimal" else "dayfirst=True or dayfirst=False"
        super().__init__(f"{cause} Say which with {choices}.")
        self.cause, self.option = cause, option


def is_number(cell: str | float) -> bool:
    return not isinstance(cell, str) or any(pattern.fullmatch(cell) for pattern in NUMBER.values())


def is_date(cell: str | float) -> bool:
    return not is_number(cell) and bool(DATE.match(str(cell)))


def is_value(cell: str | float) -> bool:
    return is_number(cell) or is_date(cell)


def is_label(cell: str | float) -> bool:
    return cell not in EMPTY and not is_value(cell)


def quoted(cell: object) -> str:
    text = str(cell)
    return repr(text if len(text) <= 60 else text[:60] + "…")


def first_of(cells: pd.Series) -> str:
    """The start of a message about the first of these cells, which are indexed by their row in the file."""
    return f"Row {cells.index[0]}, column {quoted(cells.name)}: {quoted(cells.iloc[0])}"
