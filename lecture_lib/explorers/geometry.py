"""Lesson 05: the geometry of least squares."""

__all__: list[str] = []
