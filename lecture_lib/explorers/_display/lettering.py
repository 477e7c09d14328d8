"""Text as outlines, so that it looks the same in every browser as in the still layer.

Tracing a line of text costs more than drawing a curve. From one step to the next only its digits change, so a line is
put together from single digits and the words between them, each traced once.
"""

import math
import re
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from lecture_lib.explorers._display.path_data import stamp

_DIGIT_OR_WORDS = re.compile(r"\d|\D+")


class Shape(NamedTuple):
    """In ems: multiply by the size of the font."""

    path: Path
    width: float
    height: float
    descent: float


class Typesetter(RendererBase):
    """Remembers each font's line height, which matplotlib would read from its file for every label."""

    def _get_font_height_metrics(self, font: FontProperties) -> list[Any]:
        em = self.points_to_pixels(font.get_size_in_points())
        return [None if height is None else em * height for height in _line_heights(_Face.of(font))]


def shape(text: str, font: FontProperties, ismath: Any) -> Shape:
    return _traced(text, _Face.of(font), ismath)


def outline(text: str, font: FontProperties, ismath: Any, x: float, y: float, angle: float) -> str:
    """SVG path data, in points with y upward. Already in place, it spares the browser a transform for each label."""
    data, face, em = [], _Face.of(font), font.get_size_in_points()
    across, up = em * math.cos(math.radians(angle)), em * math.sin(math.radians(angle))
    for piece in _pieces(text, ismath):
        data.append(f"M{x:.2f} {y:.2f}{_stamped(piece, face, ismath, em, angle)}")
        width = _traced(piece, face, ismath).width
        x, y = x + across * width, y + up * width
    return "".join(data)


def extent(text: str, font: FontProperties, ismath: Any) -> tuple[float, float, float]:
    """The width, height and descent, in points."""
    face, em = _Face.of(font), font.get_size_in_points()
    shapes = [_traced(piece, face, ismath) for piece in _pieces(text, ismath)]
    ascent, descent = max(one.height - one.descent for one in shapes), max(one.descent for one in shapes)
    return em * sum(one.width for one in shapes), em * (ascent + descent), em * descent


def _pieces(text: str, ismath: Any) -> list[str]:
    return [text] if ismath or not text else _DIGIT_OR_WORDS.findall(text)


class _Face(NamedTuple):
    """A font without its size, as a key for the caches. matplotlib's own can change, and is slow to compare."""

    family: Any
    style: Any
    variant: Any
    weight: Any
    stretch: Any
    fname: Any
    math_fontfamily: Any

    @classmethod
    def of(cls, font: FontProperties) -> "_Face":
        look = font.get_style(), font.get_variant(), font.get_weight(), font.get_stretch()
        return cls(tuple(font.get_family()), *look, font.get_file(), font.get_math_fontfamily())

    def at_full_size(self) -> FontProperties:
        return FontProperties(**self._asdict(), size=text_to_path.FONT_SCALE)


@lru_cache
def _line_heights(face: _Face) -> list[Any]:
    """The ascent, the descent and the gap between lines, in ems. Given None, matplotlib finds them itself."""
    font = get_font(findfont(face.at_full_size()))
    if (table := font.get_sfnt_table("OS/2")) is None:
        return [None] * 3
    heights = table["sTypoAscender"], -table["sTypoDescender"], table["sTypoLineGap"]
    return [height / font.units_per_EM for height in heights]


@lru_cache(maxsize=1024)
def _traced(text: str, face: _Face, ismath: Any) -> Shape:
    font = face.at_full_size()
    vertices, codes = text_to_path.get_text_path(font, text, ismath)
    path = Path(np.reshape(vertices, (-1, 2)) / text_to_path.FONT_SCALE, codes)
    lengths = text_to_path.get_text_width_height_descent(text, font, ismath)
    return Shape(path, *(length / text_to_path.FONT_SCALE for length in lengths))


@lru_cache(maxsize=1024)
def _stamped(text: str, face: _Face, ismath: Any, em: float, angle: float) -> str:
    path = Affine2D().scale(em).rotate_deg(angle).transform_path(_traced(text, face, ismath).path)
    return stamp(path.vertices, path.codes)
