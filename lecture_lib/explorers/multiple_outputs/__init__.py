"""Lesson 08: multiple outputs."""

from lecture_lib.explorers.multiple_outputs.correlation import correlated_noise
from lecture_lib.explorers.multiple_outputs.fitness import fitness_club
from lecture_lib.explorers.multiple_outputs.pen import pen_track, plane_curve

__all__ = ["correlated_noise", "fitness_club", "pen_track", "plane_curve"]
