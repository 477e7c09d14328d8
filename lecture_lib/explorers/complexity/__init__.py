"""Lesson 10: choosing complexity."""

from lecture_lib.explorers.complexity.decomposition import bias_variance
from lecture_lib.explorers.complexity.folds import cross_validation, three_lambdas
from lecture_lib.explorers.complexity.interpolation import double_descent
from lecture_lib.explorers.complexity.marginal_likelihood import evidence

__all__ = ["bias_variance", "cross_validation", "double_descent", "evidence", "three_lambdas"]
