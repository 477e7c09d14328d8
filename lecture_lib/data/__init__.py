"""Inputs and targets to fit."""

from lecture_lib.data.sine import lecture_points, sinusoid, truth

__all__ = ["lecture_points", "sinusoid", "truth"]
