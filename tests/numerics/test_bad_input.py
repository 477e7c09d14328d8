import numpy as np
import pandas as pd
import pytest

from lecture_lib import basis, bayes, data, selection, solvers

PHI, T = [[1, 0], [1, 1], [1, 2]], [1, 2, 2]

# Each function of a problem, with good values for its other arguments.
FITS = {
    solvers.least_squares: {},
    solvers.project: {},
    solvers.ridge: {"lam": 1},
    solvers.ridge_path: {"lams": [1]},
    solvers.lasso: {"lam": 1},
    solvers.lasso_path: {"lams": [1]},
    solvers.lq: {"lam": 1, "q": 3},
    solvers.penalised_pair: {"lam": 1, "q": 3},
    solvers.constrained_pair: {"eta": 1, "q": 3},
    solvers.noise_precision: {"w": [0, 0]},
    solvers.rms_error: {"w": [0, 0]},
    solvers.log_likelihood: {"w": [0, 0], "beta": 1},
    bayes.posterior: {"alpha": 1, "beta": 1},
    bayes.log_evidence: {"alpha": 1, "beta": 1},
    selection.leave_one_out: {"lams": [1]},
    selection.cross_validate: {"lams": [1], "k": 3},
    selection.maximise_evidence: {},
}
FAULTS = [
    ("t", [1, np.nan, 2], "t contains NaN"),
    ("t", pd.Series([1, None, 2], dtype="Int64"), "t (contains NaN|must hold real numbers)"),
    ("t", [1, 2], "Phi has 3 rows but t has 2"),
    ("t", ["a", "b", "c"], "t must hold real numbers"),
    ("t", [1j, 2, 3], "t must hold real numbers"),
    ("t", pd.Series(pd.date_range("2020", periods=3)), "t must hold real numbers"),
    ("Phi", [0, 1, 2], "Phi must be a matrix"),
    ("Phi", [[1, np.inf]] * 3, "Phi contains an infinite value"),
    ("Phi", np.empty((3, 0)), "Phi is empty"),
    ("lam", -1, "lam must not be negative"),
    ("lam", [1, 2], "lam must be a single number"),
    ("lams", [1, -1], "lams must not be negative"),
    ("q", 0, "q must be positive"),
    ("eta", -1, "eta must not be negative"),
    ("w", [0, 0, 0], "w has shape"),
    ("alpha", 0, "alpha must be positive"),
    ("beta", np.inf, "beta contains an infinite value"),
    ("k", 4, "3 points make at most 3 folds"),
    ("k", 2.5, "k must be a whole number"),
]


@pytest.mark.parametrize("function", FITS)
def test_a_faulty_problem_is_refused_by_name(function):
    good = {"Phi": PHI, "t": T, **FITS[function]}
    function(**good)
    for name, value, message in FAULTS:
        if name in good:
            with pytest.raises(ValueError, match=message):
                function(**good | {name: value})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: basis.gaussian([0], [0], 0), "s must be positive"),
        (lambda: basis.sigmoid([0], [0, 1], [1, 1, 1]), "s has 3 widths for 2 centres"),
        (lambda: basis.polynomial([0], -1), "order must be a whole number"),
        (lambda: basis.polynomial([1e200], 2), "powers overflow"),
        (lambda: basis.design("spline", [0], 3), "family must be one of"),
        (lambda: basis.multivariate_gaussian([[0, 0]], [[0, 0]], [[1, 2], [2, 1]]), "positive definite"),
        (lambda: basis.multivariate_gaussian([[0, 0]], [[0, 0]], [[1, 0.5], [0, 1]]), "symmetric"),
        (lambda: data.sinusoid(noise=-1), "noise must not be negative"),
        (lambda: data.sinusoid(spacing="log"), "spacing must be"),
        (lambda: solvers.constrained_pair(np.eye(3), T, 1, 1), "Phi must have two columns"),
        (lambda: solvers.log_likelihood_correlated(PHI, PHI, np.eye(2), np.ones((2, 2))), "positive definite"),
        (lambda: solvers.log_likelihood_correlated(PHI, PHI, np.eye(2), np.eye(3)), "covariance must have shape"),
        (lambda: bayes.prior(3, 1, 1).predict(PHI), "Phi_new has 2 columns, but there are 3 weights"),
        (lambda: bayes.posterior(PHI, T, 1, 1).update(PHI, PHI), "t_new has shape"),
        (lambda: selection.leave_one_out([[1]], [1], [1]), "at least two"),
        (lambda: selection.maximise_evidence(PHI, [0, 0, 0]), "t is all zeros"),
    ],
)
def test_other_faults_name_their_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
