"""A column of dates as decimal years."""

import re

import numpy as np
import pandas as pd

from lecture_lib.data.cells import DATE, AmbiguousError, first_of

_DAY_FIRST, _MONTH_FIRST = "%d %m %Y", "%m %d %Y"
_FORMATS = ("%Y %m %d", _DAY_FIRST, _MONTH_FIRST, "%d %b %Y", "%b %d %Y", "%Y %b %d", "%Y %m", "%m %Y", "%b %Y")


def to_years(cells: pd.Series, dayfirst: bool | None) -> pd.Series:
    """The year plus the fraction of it that has passed. Times with an offset are converted to UTC."""
    parts = cells.astype(str).str.extract(DATE)
    if parts.day.isna().any():
        raise ValueError(f"{first_of(cells[parts.day.isna()])} is not a date, as the rest of the column is.")
    moments = _days(cells, parts.day, dayfirst) + _times_of_day(parts.time)
    if np.isnat(moments).any():
        raise ValueError(f"{first_of(cells[np.isnat(moments)])} has an impossible time of day.")
    year = moments.astype("datetime64[Y]")
    start, end = year.astype(moments.dtype), (year + 1).astype(moments.dtype)
    return pd.Series(1970 + year.astype(int) + (moments - start) / (end - start), cells.index)


def disguised_dates(cells: pd.Series) -> pd.Series | None:
    """19580329 as 1958-03-29 and 03.1958 as 1958-03, if every cell is such a date. As numbers they leap about."""
    year, month, day = r"((?:1[7-9]|20)\d\d)", r"(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
    for pattern, iso in ((year + month + day, r"\1-\2-\3"), (rf"{month}\.{year}", r"\2-\1")):
        if all(re.fullmatch(pattern, str(cell)) for cell in cells):
            return cells.astype(str).str.replace(pattern, iso, regex=True)
    return None


def _days(cells: pd.Series, written: pd.Series, dayfirst: bool | None) -> np.ndarray:
    which, distinct = pd.factorize(written)
    distinct = distinct.str.replace(r"[-/., ]+", " ", regex=True).str.replace(
        r"(?i)([a-z]{3})[a-z]+", r"\1", regex=True
    )
    if (short := ~distinct.str.contains(r"\d{4}")[which]).any():
        raise ValueError(f"{first_of(cells[short])} is ambiguous: write the year with four digits, as in 2020-04-03.")

    ruled_out = None if dayfirst is None else _MONTH_FIRST if dayfirst else _DAY_FIRST
    readings = {
        form: pd.to_datetime(distinct, format=form, errors="coerce").to_numpy("datetime64[us]")[which]
        for form in _FORMATS
        if form != ruled_out
    }
    best, runner_up, *_ = sorted(readings.values(), key=lambda days: np.isnat(days).sum())
    if np.isnat(best).any():
        raise ValueError(
            f"{first_of(cells[np.isnat(best)])} is not a real date, or is written in another order than the rest."
        )
    if not np.isnat(runner_up).any() and (differ := best != runner_up).any():
        one, other = (f"{day.day} {day:%B}" for day in (best[differ][0].item(), runner_up[differ][0].item()))
        raise AmbiguousError(f"{first_of(cells[differ])} is ambiguous: it could mean {one} or {other}.", "dayfirst")
    return best


def _times_of_day(written: pd.Series) -> np.ndarray:
    which, distinct = pd.factorize(written.fillna("00:00"))
    moments = pd.to_datetime("2000-01-01 " + distinct.str.upper(), format="mixed", utc=True, errors="coerce")
    return (moments.tz_localize(None).to_numpy("datetime64[us]") - np.datetime64("2000-01-01"))[which]
