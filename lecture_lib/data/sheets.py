"""From a file to rows of cells, before anything is known about what they mean."""

import csv
import io
import os
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from lecture_lib.data.cells import is_label, is_value, quoted
from lecture_lib.data.own import File

MAX_BYTES = 100_000_000
MAX_ROWS = 2_000_000
TOP_ROWS = 500  # the separator and the header are looked for in these

Row: TypeAlias = Sequence[str | float]


@dataclass(frozen=True)
class Sheet:
    """``rows[0]`` is the row that a spreadsheet numbers 1. A text file has no name, and a workbook no separator."""

    rows: list[Row]
    name: str = ""
    separator: str = ""


def read_sheets(file: File) -> list[Sheet]:
    content = _content(file)
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("The file is an old .xls workbook, or has a password. Save it as plain .xlsx or as CSV UTF-8.")
    return [_delimited(_text(content))]


def _content(file: File) -> bytes:
    if isinstance(file, str | os.PathLike):
        # Path.expanduser would raise on a name such as ~$prices.xlsx.
        with Path(os.path.expanduser(file)).open("rb") as opened:  # noqa: PTH111
            return _content(opened)
    if isinstance(file, io.TextIOBase) or not hasattr(file, "read"):
        raise ValueError(f"file must be a path or a file opened with 'rb', but is of type {type(file).__name__}")
    if file.seekable():
        _check_size(file.seek(0, os.SEEK_END), "The file")
        file.seek(0)
        return file.read()
    content = file.read(MAX_BYTES + 1)
    _check_size(len(content), "The file")
    return content


def _check_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{what} is larger than the limit of {MAX_BYTES / 1e6:g} MB. Keep fewer rows or columns.")


def _text(content: bytes) -> str:
    advice = "Save it again as CSV UTF-8, or as xlsx."
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        row = len(error.object[: error.start + 1].splitlines())
        shown = str(error.object.splitlines()[row - 1].replace(b"\0", b""), "utf-8", "replace")
        raise ValueError(f"The file is not UTF-8 text: row {row} reads {quoted(shown)}. {advice}") from None
    if b"\0" in content:
        row = len(content[: content.index(b"\0") + 1].splitlines())
        raise ValueError(f"The file is not UTF-8 text: row {row} holds a zero byte. {advice}")
    return text


def _delimited(text: str) -> Sheet:
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS + TOP_ROWS:
        raise ValueError(f"The file is longer than the limit of {MAX_ROWS:,} rows. Keep fewer rows.")
    top = text[:100_000].splitlines()[:TOP_ROWS]
    separator = max("\t;,|", key=lambda candidate: _plausibility(csv.reader(top, delimiter=candidate)))
    # Strict quoting stops a stray quotation mark from swallowing rows, but would also refuse a space after one.
    lines = io.StringIO(re.sub(r'" +(?=[\t;,|\r\n]|$)', '"', text), newline="")
    rows: list[Row] = []
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            rows.append(tuple(map(str.strip, row)))
    except csv.Error as error:
        raise ValueError(f"Row {len(rows) + 1} has a stray or unclosed quotation mark ({error}).") from None
    return Sheet(rows, separator=separator)


def _plausibility(rows: Iterable[list[str]]) -> tuple[bool, int, int]:
    """The right separator splits a header, and leaves the most text in whole numbers and dates."""
    split = [[cell.strip(' "') for cell in row] for row in rows if len(row) > 1]
    has_names = any(is_label(row[-1]) or is_label(row[0]) for row in split if not row[0][:1].isdigit())
    return has_names, sum(len(cell) for row in split for cell in row if is_value(cell)), len(split)


def _workbook(content: bytes) -> list[Sheet]:
    # pandas.read_excel would turn #DIV/0! into an empty cell, so ask its engine directly.
    import openpyxl

    try:
        unzipped = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
    except zipfile.BadZipFile:
        raise ValueError("The workbook is damaged or incomplete. Save it again as xlsx or as CSV UTF-8.") from None
    _check_size(unzipped, "Unzipped, the workbook")
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles it does not support
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            visible = [page for page in book.worksheets if page.sheet_state == "visible"]
            for page in visible:
                page.reset_dimensions()  # some programs record them wrongly
            return [Sheet([_typed(row) for row in page.values], name=page.title) for page in visible]
    except Exception as error:  # each part of a workbook fails in its own way
        raise ValueError(
            f"The file is not an xlsx workbook that can be read ({error}). Save it as CSV UTF-8."
        ) from None


def _typed(row: Iterable[object]) -> Row:
    """Numbers stay numbers. All else becomes text, which for a date is unambiguous: 2020-04-03 00:00:00."""
    return tuple(
        cell
        if isinstance(cell, int | float) and not isinstance(cell, bool)
        else ""
        if cell is None
        else str(cell).strip()
        for cell in row
    )
