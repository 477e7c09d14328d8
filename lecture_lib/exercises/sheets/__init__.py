"""A module for each lesson, whose ``EXERCISES`` say how answers are judged. The questions are in the notebooks."""
