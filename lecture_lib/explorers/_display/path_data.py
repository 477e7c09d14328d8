"""matplotlib's paths and images as SVG path data."""

import itertools
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.path import Path

# By matplotlib's code for each: the SVG command, and how many vertices it takes.
_COMMANDS = {1: ("M", 1), 2: ("L", 1), 3: ("Q", 2), 4: ("C", 3)}
_CLOSE = int(Path.CLOSEPOLY)
# A zero before the point, two after it, and a space before a minus. SVG needs none, and lettering is long.
_NEEDLESS = re.compile(r"(?<!\d)0(?=\.(?!00))|\.00| (?=-)")


def absolute(path: Path) -> str:
    """A cleaned path, to a hundredth of a unit."""
    codes = np.asarray(path.codes)
    drawn = (codes != Path.STOP) & (codes != _CLOSE)
    return _template(codes.tobytes()) % tuple(np.asarray(path.vertices)[drawn].ravel().tolist())


@lru_cache(maxsize=256)
def _template(codes: bytes) -> str:
    """The commands, with a blank for each number."""
    data = []
    for code, run in itertools.groupby(codes):
        if code == _CLOSE:
            data.append("Z")
        elif code in _COMMANDS:
            letter = _COMMANDS[code][0]
            data.append(letter + (letter if letter == "M" else " ").join("%.2f %.2f" for _ in run))
    return "".join(data)


def stamp(vertices: Any, codes: Any) -> str:
    """A shape relative to the pen, so that ``M x y`` in front of it puts it anywhere."""
    points, codes = np.round(vertices, 2).tolist(), np.asarray(codes).tolist()
    data, index, pen, start = [], 0, [0.0, 0.0], [0.0, 0.0]
    while index < len(codes) and codes[index] != Path.STOP:
        if codes[index] == _CLOSE:
            data.append("z")
            pen, index = start, index + 1
            continue
        letter, count = _COMMANDS[codes[index]]
        offsets = (f"{x - pen[0]:z.2f} {y - pen[1]:z.2f}" for x, y in points[index : index + count])
        data.append(letter.lower() + " ".join(offsets))
        index += count
        pen = points[index - 1]
        start = pen if letter == "M" else start
    return _NEEDLESS.sub("", "".join(data))


def pixel_runs(rgba: Any) -> Iterator[tuple[str, str]]:
    """Each colour of an image of bytes, and a path whose stroke, one unit wide, covers its pixels."""
    colours = np.ascontiguousarray(rgba).view(">u4")[..., 0].astype(np.int64)
    rows, columns = np.nonzero(np.diff(colours, prepend=-1))
    lengths = np.diff(np.ravel_multi_index((rows, columns), colours.shape), append=colours.size)
    order = np.argsort(colours[rows, columns], kind="stable")
    rows, columns, lengths = rows[order], columns[order], lengths[order]
    palette, firsts = np.unique(colours[rows, columns], return_index=True)
    # Each run starts from the end of the one before, except the first of its colour.
    runs = np.column_stack([columns - np.roll(columns + lengths, 1), rows - np.roll(rows, 1), lengths])
    runs[firsts, :2] = np.column_stack([columns, rows])[firsts]
    numbers = runs.ravel().tolist()
    for colour, (first, end) in zip(palette.tolist(), itertools.pairwise([*firsts.tolist(), len(runs)]), strict=True):
        yield f"#{colour:08x}", "M0 .5" + ("m%d %dh%d" * (end - first)) % tuple(numbers[3 * first : 3 * end])
