"""How far given weights miss the targets."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.arrays import problem, weights_for


def sum_of_squares(Phi: ArrayLike, t: ArrayLike, w: ArrayLike) -> float:
    """The error E(w) = ½ Σ (tₙ − wᵀφ(xₙ))² of equations 2 and 19."""
    Phi, t = problem(Phi, t)
    return float(0.5 * np.sum((t - Phi @ weights_for(Phi, t, w)) ** 2))


def rms_error(Phi: ArrayLike, t: ArrayLike, w: ArrayLike) -> float:
    """The root-mean-square error √(2E/N): the size of a typical miss, in the units of t."""
    return float(np.sqrt(2 * sum_of_squares(Phi, t, w) / np.size(t)))


def noise_precision(Phi: ArrayLike, t: ArrayLike, w: ArrayLike) -> float:
    """β of equations 6 and 27: one over the mean squared residual, over all outputs.

    A perfect fit has no finite β, so a residual at rounding level gives ``inf``.
    """
    Phi, t = problem(Phi, t)
    w = weights_for(Phi, t, w)
    residual = np.linalg.norm(t - Phi @ w)
    rounding = 4 * np.finfo(float).eps * np.sqrt(Phi.shape[1]) * np.linalg.norm(np.abs(Phi) @ np.abs(w))
    return np.inf if residual <= rounding else float(t.size / residual**2)
