"""What lesson 00 says of its picture, and of the course."""

import re

import nbformat
import numpy as np
import pytest

from lecture_lib import course, explorers
from tests.pictures import line


def test_order_nine_predicts_three_times_worse_with_far_larger_weights():
    explorer = explorers.overfitting(M=3)
    test_error = line(explorer, "test error")[1]
    assert test_error[9] > 3 * test_error[3]
    assert np.abs(explorer.table.columns["weights"]).max() == pytest.approx(25, abs=0.5)
    explorer.set(M=9)
    assert np.abs(explorer.table.columns["weights"]).max() > 1e6


def test_the_route_lists_every_lesson_in_order():
    first, *others = course.lessons()
    (route,) = [cell.source for cell in nbformat.read(first, 4).cells if cell.source.startswith("## The route")]
    assert re.findall(r"\]\((.+?)\)", route) == [path.name for path in others]
