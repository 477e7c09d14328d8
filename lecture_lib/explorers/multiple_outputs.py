"""Lesson 08: multiple outputs."""

__all__: list[str] = []
