# %% [markdown]
r"""
# Exercises 9 · Bayesian prediction

[Lesson 9](../09_bayesian_prediction.ipynb) kept every plausible set of weights instead of picking one. Here you build the
posterior, turn it into error bars, and teach it to learn one point at a time.

**Time:** about 50 minutes. With the prior $\mathcal{N}(\mathbf{w} \mid \mathbf{0}, \alpha^{-1}\mathbf{I})$ and noise of
precision $\beta$, the posterior is $\mathcal{N}(\mathbf{w} \mid \mathbf{m}, \mathbf{S})$, where

$$\mathbf{S}^{-1} = \alpha \mathbf{I} + \beta \boldsymbol{\Phi}^\top\boldsymbol{\Phi} , \qquad \mathbf{m} = \beta \mathbf{S} \boldsymbol{\Phi}^\top\mathsf{t} .$$
"""

# %%
import numpy as np

from lecture_lib import basis, data
from lecture_lib.exercises import check, hint, solved  # noqa: F401

# %% [markdown]
r"""
## 1 · One weight, by hand

*Warm-up.* The model is a constant, $y = w_0$, with $\alpha = 2$ and $\beta = 2$. You observe the targets 1, 2 and 3. What
is the posterior mean of $w_0$?
"""

# %%
posterior_mean_by_hand = 2 * (1 + 2 + 3) / (2 + 2 * 3)  # SOLUTION

# %%
check("posterior_mean_by_hand", posterior_mean_by_hand)

# %% [markdown] tags=["solution"]
r"""
**Why.** The posterior mean is an average of the prior's 0 and the three targets, each weighted by its precision. Here the
precisions are equal, so it is the plain average of 0, 1, 2 and 3. A prior is worth $\alpha/\beta$ observations.
"""

# %% [markdown]
r"""
## 2 · How sure are we?

*Warm-up.* Return the posterior covariance $\mathbf{S}$. For once, you really do need an inverse.
"""

# %%
def posterior_covariance(Phi, alpha, beta):
    """Phi has shape (N, M). Return S, of shape (M, M)."""
    # BEGIN SOLUTION
    precision = alpha * np.eye(Phi.shape[1]) + beta * Phi.T @ Phi
    return np.linalg.inv(precision)
    # END SOLUTION

# %%
check("posterior_covariance", posterior_covariance)

# %% [markdown] tags=["solution"]
r"""
**Why.** Precisions add: the prior brings $\alpha\mathbf{I}$, and each point brings
$\beta \boldsymbol{\phi}_n \boldsymbol{\phi}_n^\top$. Look at what is *not* an argument. With $\beta$ known, the
uncertainty depends on where you measure and not on what you find, so you can plan an experiment before you run it.
"""

# %% [markdown]
r"""
## 3 · The best guess

*Core.* Return the posterior mean $\mathbf{m}$. Use your answer to exercise 2, or do without an inverse.
"""

# %%
def posterior_mean(Phi, t, alpha, beta):
    """Return m, of shape (M,)."""
    # BEGIN SOLUTION
    precision = alpha * np.eye(Phi.shape[1]) + beta * Phi.T @ Phi
    return np.linalg.solve(precision, beta * Phi.T @ t)
    # END SOLUTION

# %%
check("posterior_mean", posterior_mean)

# %% [markdown] tags=["solution"]
r"""
**Why.** Divide both sides by $\beta$ and this is ridge regression with $\lambda = \alpha/\beta$. A Gaussian peaks at its
mean, so MAP and the Bayesian treatment draw the same curve. They differ only in the band around it.
"""

# %% [markdown]
r"""
## 4 · On paper: two kinds of doubt

A new target is $t = \mathbf{w}^\top\boldsymbol{\phi} + \varepsilon$, where $\mathbf{w}$ is drawn from the posterior
and $\varepsilon$ is fresh noise. Find the mean and the variance of $t$. No integral is needed.

<details><summary>Model answer</summary>

The noise has mean zero, so $\mathbb{E}[t] = \mathbf{m}^\top\boldsymbol{\phi}$. The departure from that mean is
$\boldsymbol{\phi}^\top(\mathbf{w} - \mathbf{m}) + \varepsilon$. Its two parts are independent, so their variances add:

$$\operatorname{var}[t] = \boldsymbol{\phi}^\top \, \mathbb{E}\bigl[(\mathbf{w} - \mathbf{m})(\mathbf{w} - \mathbf{m})^\top\bigr] \, \boldsymbol{\phi} + \mathbb{E}[\varepsilon^2]
= \boldsymbol{\phi}^\top\mathbf{S}\boldsymbol{\phi} + \frac{1}{\beta} .$$

A linear function of Gaussians is Gaussian, so these two numbers are the whole predictive distribution.

</details>
"""

# %% [markdown]
r"""
## 5 · Error bars

*Core.* Return the variance of a new target at each of several new inputs. Try to avoid making a matrix with a row *and* a
column for each input: a plot may have thousands.
"""

# %%
def predictive_variance(Phi_new, S, beta):
    """Phi_new has a row of basis functions for each new input. Return a variance for each row."""
    # BEGIN SOLUTION
    return 1 / beta + np.sum((Phi_new @ S) * Phi_new, axis=1)
    # END SOLUTION

# %%
check("predictive_variance", predictive_variance)

# %% [markdown] tags=["solution"]
r"""
**Why.** Row $n$ of `Phi_new @ S` is $\boldsymbol{\phi}_n^\top\mathbf{S}$, and its dot product with
$\boldsymbol{\phi}_n$ is the variance of the curve there. Maximum likelihood and MAP keep only the $1/\beta$, which is why
their bands are the same width everywhere.
"""

# %% [markdown]
r"""
## 6 · With all the data in the world

*Core.* You keep collecting points all over $[0, 1]$. What happens to the predictive variance at $x = 0.5$?

- **(a)** It falls to zero.
- **(b)** It tends to $1/\alpha$.
- **(c)** It falls to $1/\beta$.
- **(d)** It grows, since every point brings more noise.
"""

# %%
band_with_endless_data = "c"  # SOLUTION

# %%
check("band_with_endless_data", band_with_endless_data)

# %% [markdown] tags=["solution"]
r"""
**Why.** $\mathbf{S}$ shrinks roughly as $1/N$, and takes $\boldsymbol{\phi}^\top\mathbf{S}\boldsymbol{\phi}$ with it.
The other term is the noise in a measurement that has not been made yet. The Bayesian band matters most when data are few.
"""

# %% [markdown]
r"""
## 7 · One point at a time

*Hard.* Today's posterior is tomorrow's prior. Your belief is $\mathcal{N}(\mathbf{w} \mid \mathbf{m}, \mathbf{S})$, and the
data behind it have been thrown away. One more point arrives, with basis functions $\boldsymbol{\phi}$ and target $t$.

Multiply the belief by that point's likelihood, complete the square, and return the new mean and covariance. The formulae
at the top of the sheet will not do as they stand, because this prior is not centred on zero.
"""

# %%
def posterior_update(m, S, phi, t, beta):
    """m and phi have shape (M,), S has shape (M, M), and t is one number. Return m_new, S_new."""
    # BEGIN SOLUTION
    precision = np.linalg.inv(S)
    S_new = np.linalg.inv(precision + beta * np.outer(phi, phi))
    m_new = S_new @ (precision @ m + beta * phi * t)
    return m_new, S_new
    # END SOLUTION

# %%
check("posterior_update", posterior_update)

# %% [markdown] tags=["solution"]
r"""
**Why.** The log posterior is
$-\frac{1}{2}(\mathbf{w} - \mathbf{m})^\top\mathbf{S}^{-1}(\mathbf{w} - \mathbf{m}) - \frac{\beta}{2}(t - \mathbf{w}^\top\boldsymbol{\phi})^2$
plus a constant. Its quadratic terms give the new precision, and its linear terms give the new precision times the new
mean. Both are running totals, so the order in which the points arrive cannot matter.
"""

# %% [markdown]
r"""
## Your picture

Once exercises 5 and 7 pass, this cell starts from the prior and feeds your update twelve points, all from the left-hand
half. Among them the band is little wider than the noise. On the right, where the model has seen nothing, it says so.
"""

# %%
if solved(predictive_variance, posterior_update):
    from lecture_lib.exercises.pictures import picture, style

    alpha, beta, M = 2.0, 25.0, 10
    x, t = (values[:12] for values in data.sinusoid(25, noise=0.2))
    m, S = np.zeros(M), np.eye(M) / alpha
    for phi, target in zip(basis.design("gaussian", x, M, 0.12), t, strict=True):
        m, S = map(np.array, posterior_update(m, S, phi, target, beta))

    grid = np.linspace(0, 1, 201)
    Phi_grid = basis.design("gaussian", grid, M, 0.12)
    mean = Phi_grid @ m
    spread = np.sqrt(predictive_variance(Phi_grid, S, beta))

    with picture("A predictive band that widens away from the data", xlabel="$x$", ylabel="$t$") as ax:
        ax.plot(x, t, label="data", **style.DATA)
        ax.plot(grid, data.truth(grid), label="sin(2πx)", **style.TRUTH)
        ax.plot(grid, mean, label="mean", **style.FIT)
        ax.fill_between(grid, mean - 2 * spread, mean + 2 * spread, label="± 2 s.d.", **style.BAND)

# %% [markdown]
r"""
**Next:** [10 · Choosing complexity](../10_choosing_complexity.ipynb).
"""
