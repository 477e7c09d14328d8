"""Lesson 09: Bayesian prediction."""

__all__: list[str] = []
