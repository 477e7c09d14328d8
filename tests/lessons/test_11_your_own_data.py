"""What lesson 11 says of its pictures and numbers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecture_lib import basis, data, explorers, real_data, solvers
from tests.pictures import line, texts

x, t = data.co2()
rows = real_data.split(x)
u = (x - x[rows.train].min()) / np.ptp(x[rows.train])


def errors(explorer):
    """(interpolation, forecast) at the suggested λ, read from the picture."""
    (best,), _ = line(explorer, "suggestion")
    return [np.interp(best, *line(explorer, f"{name} (held out)")) for name in ("interpolation", "forecast")]


def ripple(explorer):
    """The amplitude of the fit's yearly wave."""
    year, y = (values[:800] for values in line(explorer, "fit"))
    return 2 * abs(np.mean((y - np.polyval(np.polyfit(year - 1975, y, 2), year - 1975)) * np.exp(2j * np.pi * year)))


def trend_and_seasons(order):
    waves = [wave(2 * np.pi * k * x) for k in (1, 2) for wave in (np.sin, np.cos)]
    Phi = np.column_stack([basis.polynomial(u, order), *waves])
    return Phi @ solvers.least_squares(Phi[rows.train], t[rows.train])


def rms(y, part):
    return np.sqrt(np.mean((y - t)[part] ** 2))


def test_the_record_and_its_split():
    assert 35 < np.ptp(x[rows.train]) < 36
    assert line(explorers.co2_split(), "held out at the end")[0].min() == pytest.approx(1993.5, abs=0.05)
    wave = t - np.polyval(np.polyfit(u, t, 2), u)
    assert wave[abs(x % 1 - 0.37) < 0.04].mean() > 2 and wave[abs(x % 1 - 0.75) < 0.04].mean() < -2


def test_unscaled_years_miss_every_gaussian():
    assert not basis.design("gaussian", [1975], 101, 0.01)[0, 1:].any()


def test_a_free_bias_absorbs_a_change_of_units_and_a_penalised_one_does_not():
    Phi, targets = basis.design("gaussian", u[rows.train], 101, 0.01), t[rows.train]
    w, moved = (solvers.ridge(Phi, each, 0.1, penalise_bias=False) for each in (targets, 3 * targets + 1e6))
    assert_allclose(moved, 3 * w + 1e6 * np.eye(101)[0], atol=1e-5)
    assert solvers.rms_error(Phi, targets + 1e6, solvers.ridge(Phi, targets + 1e6, 0.1)) > 100


def test_a_hundred_gaussians_interpolate_and_cannot_forecast():
    explorer = explorers.own_data()
    assert explorer.values == {"M": 101, "s": 0.01, "ln_lam": "suggested"}
    assert "interpolation 0.68, forecast 31" in texts(explorer) and "suggested ln λ = −5" in texts(explorer)
    interpolation, forecast = errors(explorer)
    assert forecast > 40 * interpolation
    assert line(explorer, "leave-one-out")[1].min() == pytest.approx(0.7, abs=0.05)
    Phi = basis.design("gaussian", u[rows.train], 101, 0.01)
    year, y = line(explorer, "fit")
    assert_allclose(y[year > 1996], solvers.ridge(Phi, t[rows.train], np.exp(-5), penalise_bias=False)[0])


@pytest.mark.parametrize("seed", range(1, 9))
def test_the_gap_between_the_errors_is_no_accident_of_the_split(seed):
    other = real_data.split(x, seed=seed)
    y = real_data.GaussianRidge(x[other.train], t[other.train], 101, 0.01).predict(x)
    assert rms(y, other.interpolation) < 0.8 and rms(y, other.forecast) > 20


def test_things_to_try():
    explorer = explorers.own_data()
    interpolation, forecast = errors(explorer)
    assert ripple(explorer) > 2.5
    explorer.set(M=50)
    assert ripple(explorer) < 0.3 and errors(explorer)[0] / interpolation == pytest.approx(3, abs=0.2)
    explorer.set(M=150, s=0.007)
    assert "interpolation 0.40" in texts(explorer) and errors(explorer)[1] > forecast
    explorer.set(M=101, s=0.02)
    assert ripple(explorer) > 2.5 and 200 < errors(explorer)[1] < 1000
    lam = np.exp(line(explorer, "suggestion")[0][0])
    Phi = basis.design("gaussian", u[rows.train], 101, 0.02)
    assert np.abs(solvers.ridge(Phi, t[rows.train], lam, penalise_bias=False)).max() > 1000
    explorer.set(s=1)
    assert ripple(explorer) < 0.3 and errors(explorer)[0] / interpolation == pytest.approx(3, abs=0.2)
    assert errors(explorer)[1] < forecast / 10


def test_seven_weights_do_better_but_run_high():
    gaussians = errors(explorers.own_data())
    _, y = line(explorers.co2_forecast(trend_and_seasons(2)), "fit")
    assert rms(y, rows.interpolation) < gaussians[0] and rms(y, rows.forecast) < gaussians[1] / 10
    assert (y - t)[rows.forecast].mean() > 2
    assert rms(trend_and_seasons(3), rows.forecast) < 1


def test_the_hole_in_1964_is_far_longer_than_the_gaps_tested_on():
    longest = np.diff(x).argmax()
    assert_allclose(x[longest : longest + 2], [1964 + 17 / 366, 1964 + 150 / 366])
    assert np.median(np.abs(x[rows.interpolation, None] - x[rows.train]).min(axis=1)) < 8 / 365
    assert 124 / np.ptp(x) == pytest.approx(100 / np.ptp(x[rows.train]), rel=0.01)
