"""The fitting problems that a slider can reach, and a few facts about the lecture's own."""

from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from lecture_lib import basis, data


class Problem(NamedTuple):
    Phi: np.ndarray
    t: np.ndarray
    lam: float
    penalise_bias: bool


def slider_problem(seed, most_points=100, least_log_lam=-30):
    """Any basis, size and λ, leaning towards the extremes. One in five has duplicated columns."""
    rng = np.random.default_rng(seed)
    N, M = rng.integers(3, rng.choice([12, most_points + 1])), rng.integers(1, 26)
    x, t = data.sinusoid(N, rng.choice([0, 0.05, 0.3, 1]), seed, spacing=rng.choice(["even", "random"]))
    Phi = basis.design(rng.choice(basis.FAMILIES), x, M, rng.choice([0.02, 1, *np.geomspace(0.03, 0.7, 5)]))
    if rng.random() < 0.2:
        Phi = np.column_stack([Phi, Phi[:, rng.integers(M, size=2)]])
    log_lam = rng.choice([least_log_lam, *rng.uniform(least_log_lam, 5, 4)])
    return Problem(Phi, t, np.exp(log_lam), bool(rng.integers(2)))


seeds = st.integers(0, 10**6)


def slider_problems(**limits):
    return seeds.map(lambda seed: slider_problem(seed, **limits))


def lecture(order=9):
    x, t = data.lecture_points()
    return basis.polynomial(x, order), t


def bumps(N=20, M=8, seed=0):
    """A well-conditioned problem, on which textbook formulas are accurate."""
    x, t = data.sinusoid(N, seed=seed)
    return basis.design("gaussian", x, M, 0.8 / M), t


def two_outputs(t):
    return np.column_stack([t, np.roll(t, 3) + 1])


def assert_near(actual, expected, relative):
    """Close as whole vectors, which is the only sense in which an ill-conditioned fit's small weights are known."""
    assert np.shape(actual) == np.shape(expected)
    assert np.linalg.norm(actual - expected) <= relative * np.linalg.norm(expected)
