"""Lesson 04: least squares."""

__all__: list[str] = []
