# %% [markdown]
r"""
# Exercises 3 · Basis functions

[Lesson 3](../03_basis_functions.ipynb) showed that the powers of $x$ are one choice among many. Here you build the
others: bumps, steps, and bumps in several dimensions.

**Time:** about 50 minutes. From now on $M$ counts the parameters, and every design matrix has the column $\phi_0 = 1$
first.
"""

# %%
import numpy as np

from lecture_lib import data, solvers
from lecture_lib.exercises import check, hint, solved  # noqa: F401

# %% [markdown]
r"""
## 1 · Linear in what?

*Warm-up.* Three of these are linear basis function models, of the form
$y = \sum_j w_j \phi_j(\mathbf{x})$. Which one is **not**?

- **(a)** $y = w_0 + w_1 x + w_2 x^2$
- **(b)** $y = w_0 + w_1 \sin x + w_2 e^{-x}$
- **(c)** $y = w_0 + w_1 x_1 + w_2 x_1 x_2$
- **(d)** $y = w_0 + w_1 e^{-(x - w_2)^2}$
"""

# %%
which_model_is_not_linear = "d"  # SOLUTION

# %%
check("which_model_is_not_linear", which_model_is_not_linear)

# %% [markdown] tags=["solution"]
r"""
**Why.** A basis function may do anything it likes to the inputs, so long as it is fixed before the fit. In (d) the
bump's centre is itself a weight. The error is then no longer a bowl, and no formula finds its bottom. Learning the basis
functions as well is the step from this course to neural networks.
"""

# %% [markdown]
r"""
## 2 · Bumps

*Core.* Build the design matrix for Gaussian basis functions: $\phi_0 = 1$, and then a column for each centre $\mu_j$,

$$\phi_j(x) = \exp\left( -\frac{(x - \mu_j)^2}{2 s^2} \right) . \tag{11}$$
"""

# %%
def gaussian_design(x, centres, s):
    """x has shape (N,), centres has shape (M - 1,) and s is a number. Return Phi, of shape (N, M)."""
    # BEGIN SOLUTION
    distances = x[:, None] - centres
    bumps = np.exp(-distances**2 / (2 * s**2))
    return np.column_stack([np.ones(len(x)), bumps])
    # END SOLUTION

# %%
check("gaussian_design", gaussian_design)

# %% [markdown] tags=["solution"]
r"""
**Why.** A column of inputs minus a row of centres broadcasts to the table of every difference. There is no factor
$1/\sqrt{2\pi s^2}$ in front, because these are not densities: the weight would simply absorb it. To test your own
version, remember that a bump is 1 at its centre and $e^{-1/2} \approx 0.61$ one width away.
"""

# %% [markdown]
r"""
## 3 · Steps

*Core.* Do the same for the logistic sigmoid:

$$\phi_j(x) = \sigma\left( \frac{x - \mu_j}{s} \right), \qquad \sigma(a) = \frac{1}{1 + e^{-a}} . \tag{12, 13}$$
"""

# %%
def sigmoid_design(x, centres, s):
    """x has shape (N,), centres has shape (M - 1,) and s is a number. Return Phi, of shape (N, M)."""
    # BEGIN SOLUTION
    a = (x[:, None] - centres) / s
    return np.column_stack([np.ones(len(x)), 1 / (1 + np.exp(-a))])
    # END SOLUTION

# %%
check("sigmoid_design", sigmoid_design)

# %% [markdown] tags=["solution"]
r"""
**Why.** Each step climbs from 0 to 1 and passes ½ at its centre. For a very small $s$, `np.exp(-a)` overflows and numpy
warns, though the result is still right. The library uses `scipy.special.expit`, which is $\sigma$ without the warning.
"""

# %% [markdown]
r"""
## 4 · Two bases, one model

*Core.* Since $\tanh a = 2\sigma(2a) - 1$, any curve made of tanh steps can be made of sigmoids half as wide:

$$u_0 + \sum_{j=1}^{M-1} u_j \tanh\left( \frac{x - \mu_j}{s} \right)
= w_0 + \sum_{j=1}^{M-1} w_j \, \sigma\left( \frac{x - \mu_j}{s/2} \right) \quad \text{for all } x .$$

Given the weights $\mathbf{u}$, find $\mathbf{w}$. Work it out on paper first.
"""

# %%
def tanh_to_sigmoid_weights(u):
    """u has shape (M,), with the bias first. Return w, likewise."""
    # BEGIN SOLUTION
    w = 2 * u
    w[0] = u[0] - np.sum(u[1:])
    return w
    # END SOLUTION

# %%
check("tanh_to_sigmoid_weights", tanh_to_sigmoid_weights)

# %% [markdown] tags=["solution"]
r"""
**Why.** Each term becomes $u_j (2\sigma - 1) = 2 u_j \sigma - u_j$. So $w_j = 2 u_j$, and the leftover constants
collect in the bias: $w_0 = u_0 - \sum_{j \ge 1} u_j$. The two bases give the same curves with different weights. What
defines a model is the set of curves it can make.
"""

# %% [markdown]
r"""
## 5 · How many bumps?

*Core.* Five bumps cover one input nicely. With $D = 4$ inputs, you put a Gaussian at every point of a grid that has five
positions along each axis. How many parameters $M$ does the model have?
"""

# %%
grid_parameter_count = 5**4 + 1  # SOLUTION

# %%
check("grid_parameter_count", grid_parameter_count)

# %% [markdown] tags=["solution"]
r"""
**Why.** There is a centre for each combination of positions, and one bias. A local basis needs data near every bump, so
the data it needs grow exponentially with $D$ too. This **curse of dimensionality** is the main limit of fixed bases.
"""

# %% [markdown]
r"""
## 6 · Bumps in several dimensions

*Hard.* With $D$ inputs, the width becomes a $D \times D$ covariance matrix, which can stretch and tilt the bump:

$$\phi_j(\mathbf{x}) = \exp\left( -\tfrac{1}{2} (\mathbf{x} - \boldsymbol{\mu}_j)^\top \boldsymbol{\Sigma}^{-1} (\mathbf{x} - \boldsymbol{\mu}_j) \right) .$$

All the bumps share one $\boldsymbol{\Sigma}$. Loops are allowed.
"""

# %%
def multivariate_gaussian_design(X, centres, Sigma):
    """X is (N, D), centres is (M - 1, D) and Sigma is (D, D). Return Phi, of shape (N, M)."""
    # BEGIN SOLUTION
    columns = [np.ones(len(X))]
    for mu in centres:
        d = X - mu
        squared_distances = np.sum(d * np.linalg.solve(Sigma, d.T).T, axis=1)
        columns.append(np.exp(-squared_distances / 2))
    return np.column_stack(columns)
    # END SOLUTION

# %%
check("multivariate_gaussian_design", multivariate_gaussian_design)

# %% [markdown] tags=["solution"]
r"""
**Why.** `solve(Sigma, d.T).T` has $\boldsymbol{\Sigma}^{-1}\mathbf{d}_n$ in row $n$. Multiplying by `d` entry by entry
and summing along the row completes the quadratic form. The tempting `d @ inv(Sigma) @ d.T` has the same numbers on its
diagonal, but computes $N^2$ entries to get $N$.
"""

# %% [markdown]
r"""
## 7 · On paper: what Σ does

Show that $\boldsymbol{\Sigma} = s^2 \mathbf{I}$ makes the bump of exercise 6 a product of $D$ bumps of the form (11). For
a general $\boldsymbol{\Sigma}$ in two dimensions, what shape is the contour $\phi_j = e^{-1/2}$?

<details><summary>Model answer</summary>

With $\boldsymbol{\Sigma}^{-1} = \mathbf{I}/s^2$ the exponent is $-\sum_i (x_i - \mu_{ji})^2 / 2s^2$, and the exponential of
a sum is the product of the exponentials.

In general, let $\boldsymbol{\Sigma}$ have unit eigenvectors $\mathbf{v}_i$ and eigenvalues $e_i$, and let
$z_i = \mathbf{v}_i^\top (\mathbf{x} - \boldsymbol{\mu}_j)$. The contour is $z_1^2/e_1 + z_2^2/e_2 = 1$. That is an
ellipse about the centre, with its axes along the eigenvectors and half-lengths $\sqrt{e_1}$ and $\sqrt{e_2}$. So every
such bump is a product of one-dimensional bumps, once you turn the axes.

</details>
"""

# %% [markdown]
r"""
## Your picture

Once exercises 2 and 3 pass, this cell fits both of your bases to the same points. Among the data the two fits nearly
agree. Outside, they part: the bumps die away and leave only $w_0$, while the steps stay wherever they had got to.
"""

# %%
if solved(gaussian_design, sigmoid_design):
    from lecture_lib.exercises.pictures import picture, style

    x, t = data.sinusoid(30, noise=0.2)
    grid, centres = np.linspace(-0.6, 1.6, 221), np.linspace(0, 1, 7)
    bumps, steps = (
        design(grid, centres, s) @ solvers.least_squares(design(x, centres, s), t)
        for design, s in [(gaussian_design, 0.12), (sigmoid_design, 0.08)]
    )

    with picture("Gaussian and sigmoid fits, inside and outside the data",
                 xlabel="$x$", ylabel="$t$") as ax:
        ax.plot(x, t, label="data", **style.DATA)
        ax.plot(grid, bumps, label="seven bumps", **style.FIT)
        ax.plot(grid, steps, label="seven steps", color=style.INK, linestyle="--")

# %% [markdown]
r"""
**Next:** [4 · Least squares](../04_least_squares.ipynb).
"""
