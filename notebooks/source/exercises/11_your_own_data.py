# %% [markdown]
r"""
# Exercises 11 · Your own data

[Lesson 11](../11_your_own_data.ipynb) took the method to a real table, where inputs are years and targets are in the hundreds. The
mathematics is the same. What goes wrong is the housekeeping, and it goes wrong silently. Here you write that housekeeping.

**Time:** about 40 minutes. You need no data file. As in real tables, the rows are not always in order.
"""

# %%
import numpy as np

from lecture_lib import basis, solvers
from lecture_lib.exercises import check, hint, solved  # noqa: F401

# %% [markdown]
r"""
## 1 · From years to [0, 1]

*Warm-up.* Our centres are spread over $[0, 1]$, so the inputs must be moved there. Find the shift and the stretch that take the
smallest *training* input to 0 and the largest to 1, and apply them to `x`, which may be any inputs at all.
"""

# %%
def scale_inputs(x, x_train):
    """Return x on the training inputs' scale, in the shape of x."""
    # BEGIN SOLUTION
    low, high = x_train.min(), x_train.max()
    return (x - low) / (high - low)
    # END SOLUTION

# %%
check("scale_inputs", scale_inputs)

# %% [markdown] tags=["solution"]
r"""
**Why.** `low` and `high` are part of the fitted model, just as the weights are. They are learnt from the training part and then
never change. A later year comes out above 1, and so it should: it lies beyond all the bumps, and we want to see what happens there.
"""

# %% [markdown]
r"""
## 2 · An error that people can read

*Warm-up.* A colleague standardises some CO₂ readings, by subtracting 340 ppm and dividing by 15 ppm. She fits the standardised
targets, and reports a *mean squared* error of 0.04. What is the RMS error in ppm?
"""

# %%
rms_in_original_units = 15 * 0.04**0.5  # SOLUTION

# %%
check("rms_in_original_units", rms_in_original_units)

# %% [markdown] tags=["solution"]
r"""
**Why.** A residual is a difference, so the shift cancels and only the stretch remains. The figure 0.04 sounds excellent and says
little. An error of 3 ppm is something that a reader can set beside the accuracy of the instrument, or the size of the seasons.
"""

# %% [markdown]
r"""
## 3 · Hold out the future

*Core.* Mark the `n_test` points with the largest $x$ as held out. The values of $x$ are all different, and `n_test` is at least 1.
"""

# %%
def last_part_mask(x, n_test):
    """Return a boolean array in the shape of x, True for the points that are held out."""
    # BEGIN SOLUTION
    held_out = np.zeros(len(x), dtype=bool)
    held_out[np.argsort(x)[-n_test:]] = True
    return held_out
    # END SOLUTION

# %%
check("last_part_mask", last_part_mask)

# %% [markdown] tags=["solution"]
r"""
**Why.** `np.argsort` lists the rows from earliest to latest, and we mark the end of that list. Taking the last *rows* works until
someone sends a file that is sorted newest first, and then it predicts the past without a word of complaint.
"""

# %% [markdown]
r"""
## 4 · Which test is the honest one?

*Core.* You have forty years of monthly readings, and you will use your model to predict the next five years. Which error best tells
you how well that will go?

- **(a)** The error on a random fifth of the months, held out from the fit.
- **(b)** The error on the last five years, held out from the fit.
- **(c)** The five-fold cross-validation error, with the months dealt into folds at random.
- **(d)** The training error, since with so many points there is little overfitting.
"""

# %%
which_split_for_a_forecast = "b"  # SOLUTION

# %%
check("which_split_for_a_forecast", which_split_for_a_forecast)

# %% [markdown] tags=["solution"]
r"""
**Why.** Neither split is wrong: they answer different questions. A random split measures **interpolation**, and is the right test if
you mean to fill gaps in the record. A forecast is **extrapolation**, and only a test that extrapolates can tell you about it.
"""

# %% [markdown]
r"""
## 5 · What will it say about 2100?

*Core.* You fit a steadily rising record with a hundred narrow Gaussians and a free bias, and it fits beautifully. What does the model
predict a century after the last reading?

- **(a)** The constant $w_0$.
- **(b)** A continuation of the recent rise.
- **(c)** Zero.
- **(d)** Something enormous, positive or negative.
"""

# %%
far_forecast = "a"  # SOLUTION

# %%
check("far_forecast", far_forecast)

# %% [markdown] tags=["solution"]
r"""
**Why.** A few widths from the last centre, every bump is as good as zero. Outside the data, a model does whatever its basis functions
do, and no choice of $\lambda$ alters that. If you believe in a trend and a yearly cycle, give it columns such as $x$, $\sin 2\pi x$ and
$\cos 2\pi x$, with $x$ in years. It is still a linear model.
"""

# %% [markdown]
r"""
## 6 · The whole method

*Hard.* Given raw inputs and targets, and a mask of the points to hold out, return an honest RMS error in the units of $t$.

Scale the inputs as in exercise 1. With the scaled inputs `u`, the design matrix is `basis.design("gaussian", u, M, s)`. Fit ridge with
the bias left free. Nothing about the held-out points may influence the model.
"""

# %%
def held_out_error(x, t, held_out, M, s, lam):
    """x, t and the boolean held_out have shape (N,). Return the RMS error on the held-out points."""
    # BEGIN SOLUTION
    train = ~held_out
    low, high = x[train].min(), x[train].max()
    Phi = basis.design("gaussian", (x - low) / (high - low), M, s)
    w = solvers.ridge(Phi[train], t[train], lam, penalise_bias=False)
    return solvers.rms_error(Phi[held_out], t[held_out], w)
    # END SOLUTION

# %%
check("held_out_error", held_out_error)

# %% [markdown] tags=["solution"]
r"""
**Why.** Read the code for the word `train`: everything that is learnt, the scale included, is learnt from those rows. Had we scaled by
all of $x$, the held-out years would have decided where the centres went. The free bias takes care of the targets' offset, so they need
no scaling and the error is already in their units.
"""

# %% [markdown]
r"""
## 7 · On paper: why the targets need no scaling

With the bias free, show that replacing every target $t_n$ by $a t_n + b$ replaces the ridge fit $y$ by $a y + b$, for the *same*
$\lambda$. Would that be true of the lasso?

<details><summary>Model answer</summary>

Take $a \ne 0$. Match each $\mathbf{w}$ with new weights $w_0' = a w_0 + b$ and $w_j' = a w_j$ for $j \ge 1$, whose curve is $a y + b$.
Every residual is multiplied by $a$, and so is every penalised weight, because $b$ has gone into the one weight that is free. So the whole
regularised error is multiplied by $a^2$, and the old minimum is matched with the new one.

The lasso's data term is also multiplied by $a^2$, but its penalty only by $\lvert a \rvert$. To get the same fit you would have to multiply
$\lambda$ by $\lvert a \rvert$, so a lasso's $\lambda$ has units.

</details>
"""

# %% [markdown]
r"""
## Your picture

Once exercises 3 and 6 pass, this cell makes up thirty years of monthly readings, with a trend, a yearly cycle and a little noise, and tests
each $M$ both ways. With enough bumps to follow the seasons, the random split's error falls to near the noise. The forecast's error is more
than ten times as large for every $M$ from 80 up. Same data, same model, different question.
"""

# %%
if solved(last_part_mask, held_out_error):
    from lecture_lib.exercises.pictures import picture, style

    rng = np.random.default_rng(0)
    x = 1980 + np.arange(360) / 12
    t = 340 + 1.5 * (x - 1980) + 3 * np.sin(2 * np.pi * x) + 0.3 * rng.standard_normal(360)
    at_random, last_part = rng.permutation(360) < 72, np.array(last_part_mask(x, 72), dtype=bool)
    Ms = range(10, 121, 10)
    filling_gaps = [held_out_error(x, t, at_random, M, 1 / M, 0.001) for M in Ms]
    forecasting = [held_out_error(x, t, last_part, M, 1 / M, 0.001) for M in Ms]

    with picture("Held-out error of two splits against M",
                 xlabel="parameters $M$", ylabel="held-out RMS error") as ax:
        ax.semilogy(Ms, forecasting, marker="s", label="last six years", **style.TEST)
        ax.plot(Ms, filling_gaps, marker="o", label="random fifth", color=style.INK)
        ax.axhline(0.3, label="noise", **style.GUIDE)
        ax.set_yticks([0.3, 1, 3, 10, 30], ["0.3", "1", "3", "10", "30"])

# %% [markdown]
r"""
That is the end of the course. Go back to [lesson 11](../11_your_own_data.ipynb) with a table of your own.
"""
