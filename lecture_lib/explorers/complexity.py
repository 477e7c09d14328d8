"""Lesson 10: choosing complexity."""

__all__: list[str] = []
