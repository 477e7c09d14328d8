import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy import stats

from lecture_lib import basis, bayes, data, solvers
from tests.numerics import exact
from tests.numerics.problems import assert_near, bumps, lecture, slider_problems, two_outputs

ALPHA, BETA = 0.5, 11.0


@pytest.mark.parametrize(("N", "M"), [(20, 8), (5, 12), (1, 3)])
def test_against_conditioning_the_joint_gaussian_of_the_targets(N, M):
    Phi, t = bumps(N, M)
    new, _ = bumps(7, M)
    joint = np.vstack([Phi, new]) @ np.vstack([Phi, new]).T / ALPHA + np.eye(N + 7) / BETA
    gain = np.linalg.solve(joint[:N, :N], joint[:N, N:]).T
    mean, variance = bayes.posterior(Phi, t, ALPHA, BETA).predict(new)
    assert_allclose(mean, gain @ t)
    assert_allclose(variance, np.diag(joint[N:, N:] - gain @ joint[:N, N:]))
    evidence = stats.multivariate_normal(cov=joint[:N, :N]).logpdf(t)
    assert bayes.log_evidence(Phi, t, ALPHA, BETA) == pytest.approx(evidence)


@pytest.mark.parametrize("alpha", [1e-16, 1e-8, 1e8])
@pytest.mark.parametrize(("family", "N", "M"), [("polynomial", 10, 10), ("polynomial", 6, 15), ("gaussian", 20, 15)])
def test_extreme_alpha_and_ill_conditioned_columns(family, N, M, alpha):
    x, t = data.sinusoid(N)
    Phi, new = basis.design(family, x, M, 1), basis.design(family, [0.03, 0.5, 1.1], M, 1)
    P, P_new, targets = exact.precise(Phi), exact.precise(new), exact.precise(t)
    cov = exact.solve(exact.precise(alpha * np.eye(M)) + BETA * P.T @ P, exact.precise(np.eye(M)))
    posterior = bayes.posterior(Phi, t, alpha, BETA)
    assert_near(posterior.cov, cov.astype(float), 1e-5)
    mean, variance = posterior.predict(new)
    assert_near(mean, (BETA * P_new @ cov @ P.T @ targets).astype(float), 1e-5)
    assert_allclose(variance, 1 / BETA + np.diag(P_new @ cov @ P_new.T).astype(float), rtol=1e-5)
    marginal = P @ P.T / alpha + exact.precise(np.eye(N)) / BETA
    log_determinant = exact.mp.log(exact.mp.det(2 * exact.mp.pi * exact.mp.matrix(marginal.tolist())))
    evidence = -(log_determinant + targets @ exact.solve(marginal, targets)) / 2
    assert bayes.log_evidence(Phi, t, alpha, BETA) == pytest.approx(float(evidence), abs=1e-5)


@given(slider_problems(least_log_lam=-12))
def test_map_is_ridge(problem):
    Phi, t, lam, _ = problem
    m = bayes.posterior(Phi, t, lam * BETA, BETA).mean
    assert_allclose(m, solvers.ridge(Phi, t, lam), rtol=1e-7, atol=1e-9)
    assert_allclose(Phi.T @ (t - Phi @ m), lam * m, atol=1e-9)


def test_the_prior():
    prior = bayes.prior(3, 4, 10)
    assert list(prior.mean) == [0, 0, 0]
    assert_allclose(prior.cov, np.eye(3) / 4)
    assert_allclose(prior.predict([[1, 2, 3]]), [[0], [0.1 + 14 / 4]])


def test_point_by_point_equals_all_at_once_and_multiplies_up_to_the_evidence():
    Phi, t = lecture()
    first = belief = bayes.prior(10, ALPHA, BETA)
    log_evidence = 0
    for row, target in zip(Phi, t, strict=True):
        mean, variance = belief.predict(row)
        log_evidence += stats.norm.logpdf(target, mean[0], np.sqrt(variance[0]))
        belief = belief.update(row, target)
    batch = bayes.posterior(Phi, t, ALPHA, BETA)
    assert_allclose(belief.sample(3), batch.sample(3))
    assert_allclose(belief.cov, batch.cov)
    assert log_evidence == pytest.approx(bayes.log_evidence(Phi, t, ALPHA, BETA))
    assert not first.mean.any()


def test_samples_have_the_posteriors_mean_and_covariance():
    posterior = bayes.posterior(*lecture(3), ALPHA, BETA)
    samples = posterior.sample(40_000, seed=1)
    assert_near(samples.mean(axis=0), posterior.mean, 0.01)
    assert_near(np.cov(samples.T), posterior.cov, 0.03)
    assert_allclose(posterior.sample(5, seed=1), samples[:5])


def test_several_outputs_are_independent_problems():
    Phi, t = bumps()
    T = two_outputs(t)
    both = bayes.posterior(Phi[:-1], T[:-1], ALPHA, BETA).update(Phi[-1], T[-1])
    assert_allclose(both.mean.T, [bayes.posterior(Phi, column, ALPHA, BETA).mean for column in T.T])
    assert both.sample(5).shape == (5, 8, 2)
    separately = sum(bayes.log_evidence(Phi, column, ALPHA, BETA) for column in T.T)
    assert bayes.log_evidence(Phi, T, ALPHA, BETA) == pytest.approx(separately)
