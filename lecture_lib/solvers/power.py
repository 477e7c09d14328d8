"""Equation 34 for any power q: the penalty is (λ/2)·Σ|wⱼ|^q."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular
from scipy.optimize import brentq

from lecture_lib.arrays import Array, non_negative, positive, problem
from lecture_lib.solvers.active_set import minimise, verified
from lecture_lib.solvers.condensed import Condensed, merge, shaped_like
from lecture_lib.solvers.plane import concave_minimum
from lecture_lib.solvers.quadratic import condensed_ridge
from lecture_lib.solvers.sparse import each_output, lasso_at


def lq(Phi: ArrayLike, t: ArrayLike, lam: float, q: float, *, penalise_bias: bool = True) -> Array:
    """The weights that minimise ½‖t − Φw‖² + (λ/2)·Σ|wⱼ|^q. So q = 1 is the lasso and q = 2 is ridge.

    For q ≥ 1 this is the true minimum. Below 1 there are many local minima. With one or two penalised weights the
    result is still the global one. With more, it is the best of w = 0 and the points where descent comes to rest
    from the lasso's and from ridge's weights: no worse than those, with exact zeros, but perhaps not the lowest.
    """
    Phi, t = problem(Phi, t)
    lam, q = non_negative("lam", lam), positive("q", q)
    fit = Condensed.of(Phi, t, penalise_bias)
    weights = np.column_stack([_one_output(one, lam, q) for one in each_output(fit)])
    return shaped_like(t, fit.with_bias(weights))


def _one_output(fit: Condensed, lam: float, q: float) -> Array:
    if q == 1:
        return lasso_at(fit, np.array([lam]))[0]
    ridge = condensed_ridge(fit, lam)[:, 0]
    if q == 2 or lam == 0 or not ridge.any():
        return ridge
    R, c, mu = fit.R, fit.c[:, 0], lam / 2
    if q > 1:
        return _newton(R, c, mu, q, np.abs(ridge).max())
    if len(ridge) <= 2:
        return concave_minimum(R, c, mu, q)
    rests = [_reweighted_lasso(fit, mu, q, start) for start in (lasso_at(fit, np.array([lam]))[0], ridge)]
    return min([np.zeros(len(ridge)), *rests], key=lambda w: _objective(c - R @ w, w, mu, q))


def _objective(residual: Array, w: Array, mu: float, q: float) -> float:
    return float(0.5 * residual @ residual + mu * np.sum(np.abs(w) ** q))


def _reweighted_lasso(fit: Condensed, mu: float, q: float, w: Array) -> Array:
    """For q < 1 the penalty lies below its tangents, so a lasso with their slopes as prices can only lower it."""
    lowest, v = np.inf, np.zeros(len(w))
    for _ in range(10_000):
        scale = np.abs(w) ** (1 - q) / q
        face = minimise(replace(fit, R=fit.R * scale, sizes=fit.sizes * scale), mu, v)
        v = verified(face, mu)
        w = scale * v
        objective = _objective(face.residual(mu), w, mu, q)
        if objective >= lowest * (1 - 1e-14):
            return w
        lowest = objective
    raise RuntimeError(f"lq did not come to rest at lam = {2 * mu:g}, q = {q:g}")


def _newton(R: Array, c: Array, mu: float, q: float, width: float) -> Array:
    """Newton's method for q > 1, with the sharp bottom of |w|^q rounded off over a width that shrinks to nothing.

    It stops when the duality gap, a bound on the height above the true minimum, is negligible.
    """
    w, residual = np.zeros(R.shape[1]), c
    with np.errstate(over="ignore", invalid="ignore"):
        width = min(width, float((c @ c / mu) ** (1 / q)))
        for _ in range(1000):
            slope, curvature = _rounded_penalty(w, mu, q, width)
            root = np.sqrt(curvature)
            triangle = merge(np.column_stack([np.diag(root), -slope / root]), np.column_stack([R, residual]))[: len(w)]
            step = solve_triangular(triangle[:, :-1], triangle[:, -1], check_finite=False)
            change, price = R @ step, np.abs(slope + curvature * step)
            conjugate = (1 - 1 / q) * price * (price / (mu * q)) ** (1 / (q - 1))
            gap = 0.5 * change @ change + np.sum(mu * np.abs(w) ** q + conjugate - (slope + curvature * step) * w)
            objective = _objective(residual, w, mu, q)
            if gap <= 1e-13 * objective:
                return w
            fraction = _line_search(w, step, residual, change, mu, q, width)
            w, residual = w + fraction * step, residual - fraction * change
            if triangle[:, -1] @ triangle[:, -1] <= max(
                mu * width ** min(q, 2) * max(width, *np.abs(w)) ** max(q - 2, 0), 1e-24 * objective
            ):
                width /= 10
    raise RuntimeError(f"lq did not converge at lam = {2 * mu:g}, q = {q:g}")


def _rounded_penalty(w: Array, mu: float, q: float, width: float) -> tuple[Array, Array]:
    """The first and second derivatives of μ(w² + width²)^(q/2)."""
    size = np.hypot(w, width)
    common = np.maximum(mu * q * size ** (q - 2), np.finfo(float).tiny)
    return common * w, common * ((q - 1) * (w / size) ** 2 + (width / size) ** 2)


def _line_search(w: Array, step: Array, residual: Array, change: Array, mu: float, q: float, width: float) -> float:
    """How much of the step to take. It goes by the slope, which keeps its digits where the objective is flat."""
    linear, quadratic = change @ residual, change @ change

    def slope(fraction: float) -> float:
        moved = w + fraction * step
        return float(fraction * quadratic - linear + mu * q * (moved * np.hypot(moved, width) ** (q - 2)) @ step)

    if slope(1) <= 0 or slope(0) >= 0:
        return 1.0
    return brentq(lambda fraction: np.arcsinh(min(slope(fraction), 1e300)), 0, 1, xtol=1e-300, rtol=1e-3, disp=False)
