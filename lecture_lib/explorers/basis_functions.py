"""Lesson 03: basis functions."""

__all__: list[str] = []
