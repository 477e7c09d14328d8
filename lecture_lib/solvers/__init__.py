"""From a design matrix Φ (N, M) and targets to weights.

Targets t of shape (N,) give weights (M,); targets (N, K) give weights (M, K), a column for each output.
"""

from lecture_lib.solvers.correlated import joint_least_squares
from lecture_lib.solvers.errors import (
    log_likelihood,
    log_likelihood_correlated,
    noise_precision,
    rms_error,
    sum_of_squares,
)
from lecture_lib.solvers.pair import constrained_pair, penalised_pair
from lecture_lib.solvers.power import lq
from lecture_lib.solvers.quadratic import least_squares, project, ridge, ridge_path
from lecture_lib.solvers.sparse import lasso, lasso_path, soft_threshold

__all__ = [
    "constrained_pair",
    "joint_least_squares",
    "lasso",
    "lasso_path",
    "least_squares",
    "log_likelihood",
    "log_likelihood_correlated",
    "lq",
    "noise_precision",
    "penalised_pair",
    "project",
    "ridge",
    "ridge_path",
    "rms_error",
    "soft_threshold",
    "sum_of_squares",
]
