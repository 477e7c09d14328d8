"""The exact least-squares answer really is exact, and digits are counted fairly."""

import mpmath
import numpy as np
import pytest

from lecture_lib import basis, data, rounding


@pytest.mark.parametrize("family", ["polynomial", "gaussian"])
def test_exact_weights_are_the_nearest_floats_to_a_200_digit_answer(family):
    x, t = data.sinusoid(20)
    Phi = basis.design(family, x, 16)
    for size, w in enumerate(rounding.exact_weights(Phi, t), start=1):
        with mpmath.workdps(200):
            A = mpmath.matrix(Phi[:, :size].tolist())
            assert list(w) == [float(value) for value in mpmath.lu_solve(A.T * A, A.T * mpmath.matrix(t.tolist()))]


def test_dependent_columns_have_no_inverse_and_no_single_answer():
    Phi, t = np.ones((4, 2)), np.arange(4.0)
    assert rounding.by_inverse(Phi, t) is None
    with pytest.raises(ValueError, match="column 1 depends"):
        rounding.exact_weights(Phi, t)


def test_correct_digits_run_from_none_to_all_that_a_float_holds():
    exact = np.array([3.0, -4.0])
    assert rounding.correct_digits(exact * 1.001, exact) == pytest.approx(3)
    assert rounding.correct_digits(exact, exact) == pytest.approx(15.65, abs=0.01)
    assert rounding.correct_digits(-exact, exact) == rounding.correct_digits(None, exact) == 0
