"""The closed-form fits: least squares, its projection, and ridge. None of them forms ΦᵀΦ."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular

from lecture_lib.arrays import Array, non_negative, problem


def least_squares(Phi: ArrayLike, t: ArrayLike) -> Array:
    """The weights Φ†t of equation 22. Where many weights fit equally well, the shortest of them."""
    return ridge(Phi, t, 0.0)


def project(Phi: ArrayLike, t: ArrayLike) -> Array:
    """y = ΦΦ†t, the orthogonal projection of t onto the span of Φ's columns."""
    Phi, t = problem(Phi, t)
    U, _, _ = _significant_svd(Phi / _column_norms(Phi))
    return U @ (U.T @ t)


def ridge(Phi: ArrayLike, t: ArrayLike, lam: float, *, penalise_bias: bool = True) -> Array:
    """The weights (λI + ΦᵀΦ)⁻¹Φᵀt of equation 33. With ``penalise_bias=False``, w₀ is left free."""
    Phi, t = problem(Phi, t)
    lam = non_negative("lam", lam)
    norms = _column_norms(Phi)
    if penalise_bias:
        return _ridge(Phi, t, lam, norms)
    # Equation 26: centre, solve for the other weights, then let w₀ make up the difference.
    mean = Phi[:, 0] / norms[0] ** 2
    Phi_bar, t_bar = mean @ Phi[:, 1:], mean @ t
    centred = Phi[:, 1:] - np.multiply.outer(Phi[:, 0], Phi_bar)
    w = _ridge(centred, t - np.multiply.outer(Phi[:, 0], t_bar), lam, norms[1:])
    return np.concatenate([[t_bar - Phi_bar @ w], w])


def _ridge(Phi: Array, t: Array, lam: float, norms: Array) -> Array:
    U, sigma, Vt = _significant_svd(Phi / norms)
    if len(sigma) == 0:
        return np.zeros((Phi.shape[1], *t.shape[1:]))
    if len(sigma) == Phi.shape[1]:
        return _independent_ridge(Phi, t, lam)
    # The shortest weights lie in Φ's row space, where the columns are independent again.
    rows = (Vt * norms).T
    largest_first = np.argsort(-norms)
    Q = np.empty_like(rows)
    Q[largest_first], R = np.linalg.qr(rows[largest_first])
    return Q @ _independent_ridge(sigma[:, None] * R.T, U.T @ t, lam)


def _independent_ridge(Phi: Array, t: Array, lam: float) -> Array:
    """Ridge is least squares with M extra rows, each asking that √λ wⱼ be zero."""
    stacked = np.vstack([Phi, np.sqrt(lam) * np.eye(Phi.shape[1])]) if lam else Phi
    norms = _column_norms(stacked)
    Q, R = np.linalg.qr(stacked / norms)
    return (solve_triangular(R, Q[: len(t)].T @ t).T / norms).T


def _column_norms(Phi: Array) -> Array:
    norms = np.linalg.norm(Phi, axis=0)
    return np.where(norms > 0, norms, 1.0)


def _significant_svd(unit_columns: Array) -> tuple[Array, Array, Array]:
    """The SVD without the directions that are only rounding error."""
    U, sigma, Vt = np.linalg.svd(unit_columns, full_matrices=False)
    keep = sigma > np.finfo(float).eps * max(unit_columns.shape) * sigma.max(initial=1.0)
    return U[:, keep], sigma[keep], Vt[keep]
