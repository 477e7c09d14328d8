"""Lesson 10: choosing complexity."""

from lecture_lib.explorers.complexity.decomposition import bias_variance
from lecture_lib.explorers.complexity.folds import cross_validation, training_against_test
from lecture_lib.explorers.complexity.interpolation import double_descent
from lecture_lib.explorers.complexity.marginal_likelihood import evidence

__all__ = ["bias_variance", "cross_validation", "double_descent", "evidence", "training_against_test"]
