"""From a design matrix Φ (N, M) and targets to weights.

Targets t of shape (N,) give weights (M,); targets (N, K) give weights (M, K), a column for each output.
"""

from lecture_lib.solvers.errors import noise_precision, rms_error, sum_of_squares
from lecture_lib.solvers.quadratic import least_squares, project, ridge

__all__ = ["least_squares", "noise_precision", "project", "ridge", "rms_error", "sum_of_squares"]
