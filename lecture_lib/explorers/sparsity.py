"""Lesson 07: the lasso and sparsity."""

__all__: list[str] = []
