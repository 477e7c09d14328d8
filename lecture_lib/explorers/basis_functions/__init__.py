"""Lesson 03: basis functions."""

from lecture_lib.explorers.basis_functions.families import basis_families
from lecture_lib.explorers.basis_functions.locality import move_one_point
from lecture_lib.explorers.basis_functions.stills import sigmoid_and_tanh, straightened
from lecture_lib.explorers.basis_functions.surface import gaussian_surface
from lecture_lib.explorers.basis_functions.terms import weighted_sum

__all__ = ["basis_families", "gaussian_surface", "move_one_point", "sigmoid_and_tanh", "straightened", "weighted_sum"]
