"""Lesson 06: regularised least squares."""

__all__: list[str] = []
