"""Lesson 02: noise and likelihood."""

__all__: list[str] = []
