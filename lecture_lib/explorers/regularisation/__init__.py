"""Lesson 06: regularised least squares."""

from lecture_lib.explorers.regularisation.fits import ridge, shifted_targets, three_lambdas
from lecture_lib.explorers.regularisation.paths import weight_paths
from lecture_lib.explorers.regularisation.weight_space import prior_times_likelihood

__all__ = ["prior_times_likelihood", "ridge", "shifted_targets", "three_lambdas", "weight_paths"]
