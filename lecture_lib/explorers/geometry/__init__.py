"""Lesson 05: the geometry of least squares."""

from lecture_lib.explorers.geometry.dependence import lookalike_powers, parallel_columns
from lecture_lib.explorers.geometry.shadows import nearest_point, projection

__all__ = ["lookalike_powers", "nearest_point", "parallel_columns", "projection"]
