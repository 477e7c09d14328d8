# %% [markdown]
r"""
# Exercises 10 · Choosing complexity

[Lesson 10](../10_choosing_complexity.ipynb) asked how to choose $M$ and $\lambda$ when nobody hands you a test set. Here
you take the error apart, and then write three ways of choosing.

**Time:** about an hour. Ridge means equation 33, with every weight penalised: `solvers.ridge(Phi, t, lam)`, or your own
from sheet 6.
"""

# %%
import numpy as np

from lecture_lib import basis, data, solvers
from lecture_lib.exercises import check, hint, solved  # noqa: F401

# %% [markdown]
r"""
## 1 · Three kinds of error

*Warm-up.* At some input the true curve has the value 1. Over many training sets, your model's prediction there has mean 0.8
and standard deviation 0.1. The noise has standard deviation 0.3. What is the expected squared error on a new target at that
input?
"""

# %%
expected_squared_error = (0.8 - 1) ** 2 + 0.1**2 + 0.3**2  # SOLUTION

# %%
check("expected_squared_error", expected_squared_error)

# %% [markdown] tags=["solution"]
r"""
**Why.** The miss is the sum of three things: a fixed offset, the luck of the training set, and the new target's noise. The
last two are independent and have mean zero, so every cross term averages away and the squares add. A more flexible model
would trade some of the 0.04 for more of the 0.01. Nothing touches the 0.09.
"""

# %% [markdown]
r"""
## 2 · Measuring bias and variance

*Core.* The same model has been fitted to $L$ different training sets. Row $l$ of `Y` holds fit $l$ on a grid of inputs, and
`h` holds the true curve there.

Return the squared bias and the variance, each averaged over the grid. Every average is a plain mean, so that the two add up
to the mean of `(Y - h)**2`.
"""

# %%
def bias_and_variance(Y, h):
    """Y has shape (L, G) and h has shape (G,). Return two numbers: squared_bias, variance."""
    # BEGIN SOLUTION
    average_fit = Y.mean(axis=0)
    return np.mean((average_fit - h) ** 2), np.mean((Y - average_fit) ** 2)
    # END SOLUTION

# %%
check("bias_and_variance", bias_and_variance)

# %% [markdown] tags=["solution"]
r"""
**Why.** Everything is measured from the average fit: bias is its distance from the truth, and variance is the fits' distance
from it. This needs the true curve and many training sets, and in real life you have neither. It explains the trade-off, but
cannot make the choice for you. The next exercise can.
"""

# %% [markdown]
r"""
## 3 · Cross-validation

*Core.* `fold[n]` is the number of the fold that point $n$ belongs to. Hold out each fold in turn, fit ridge to the other
points, and predict the ones held out. Every point is then predicted once, by weights that never saw it. Return the RMS of those
$N$ residuals. The folds may differ in size.
"""

# %%
def cross_validation_error(Phi, t, lam, fold):
    """fold has shape (N,), and holds whole numbers from 0 upwards. Return a number."""
    # BEGIN SOLUTION
    residuals = np.zeros(len(t))
    for k in np.unique(fold):
        out = fold == k
        w = solvers.ridge(Phi[~out], t[~out], lam)
        residuals[out] = t[out] - Phi[out] @ w
    return np.sqrt(np.mean(residuals**2))
    # END SOLUTION

# %%
check("cross_validation_error", cross_validation_error)

# %% [markdown] tags=["solution"]
r"""
**Why.** One mask does both jobs: `~out` picks the rows to fit and `out` the rows to test, so no point can be in both. Pooling the
residuals gives every point an equal say. Once $\lambda$ is chosen, fit again to all the data.
"""

# %% [markdown]
r"""
## 4 · Which number goes in the report?

*Core.* You try 200 combinations of $M$, $s$ and $\lambda$, and keep the one with the lowest cross-validation error. What is a
fair estimate of its error on new data?

- **(a)** Its training error, after fitting to all the data.
- **(b)** Its cross-validation error, since no point was ever predicted by weights that had seen it.
- **(c)** The average cross-validation error of all 200.
- **(d)** Its error on points that were set aside before the search began.
"""

# %%
which_error_to_report = "d"  # SOLUTION

# %%
check("which_error_to_report", which_error_to_report)

# %% [markdown] tags=["solution"]
r"""
**Why.** The weights never saw the held-out points, but *you* did, 200 times. The lowest of many noisy scores is on average lower
than the truth behind it. It is overfitting again, one level up, and it has the same cure.
"""

# %% [markdown]
r"""
## 5 · N fits for the price of one

*Hard.* Give every point a fold of its own, and you have **leave-one-out**. It seems to need $N$ fits. But ridge's fitted values are
$\mathsf{y} = \mathbf{H}\mathsf{t}$, with
$\mathbf{H} = \boldsymbol{\Phi} (\lambda \mathbf{I} + \boldsymbol{\Phi}^\top\boldsymbol{\Phi})^{-1} \boldsymbol{\Phi}^\top$,
and if $y_n^{-}$ is the prediction for point $n$ from all the others, then

$$t_n - y_n^{-} = \frac{t_n - y_n}{1 - H_{nn}} .$$

Return these $N$ residuals, without a loop. The check compares them with $N$ separate fits.
"""

# %%
def leave_one_out_residuals(Phi, t, lam):
    """Return each target minus its prediction from the other points, of shape (N,)."""
    # BEGIN SOLUTION
    to_weights = np.linalg.solve(lam * np.eye(Phi.shape[1]) + Phi.T @ Phi, Phi.T)
    y = Phi @ (to_weights @ t)
    H_diagonal = np.sum(Phi * to_weights.T, axis=1)
    return (t - y) / (1 - H_diagonal)
    # END SOLUTION

# %%
check("leave_one_out_residuals", leave_one_out_residuals)

# %% [markdown] tags=["solution"]
r"""
**Why.** $H_{nn}$, the point's **leverage**, is how far its fitted value follows its own target. A point with leverage near 1 has a
tiny training residual that means nothing, and the division undoes the flattery. We need only the diagonal of $\mathbf{H}$, so we
never form the $N \times N$ matrix.
"""

# %% [markdown]
r"""
## 6 · On paper: why the short cut works

Prove the formula of exercise 5. Start by asking what ridge would do with all $N$ points if $t_n$ were replaced by $y_n^{-}$.

<details><summary>Model answer</summary>

Let $\hat{\mathbf{w}}$ minimise the regularised error without point $n$. Put the point back, with the target $y_n^{-}$. That adds a
term which is never negative, and is zero at $\hat{\mathbf{w}}$. So $\hat{\mathbf{w}}$ is still the minimum, and the fitted value at
point $n$ is $y_n^{-}$.

$\mathbf{H}$ does not depend on the targets, so changing $t_n$ to $y_n^{-}$ changes that fitted value by
$H_{nn} (y_n^{-} - t_n)$. Hence

$$y_n^{-} = y_n + H_{nn} (y_n^{-} - t_n) .$$

Subtract both sides from $t_n$ to get $(1 - H_{nn})(t_n - y_n^{-}) = t_n - y_n$.

</details>
"""

# %% [markdown]
r"""
## 7 · The evidence

*Hard.* The Bayesian way holds nothing out. It asks how probable the model found these targets *before* it saw them.

Under the prior, $\mathsf{t} = \boldsymbol{\Phi}\mathbf{w} + \boldsymbol{\varepsilon}$, where
$\mathbf{w} \sim \mathcal{N}(\mathbf{0}, \alpha^{-1}\mathbf{I})$ and $\boldsymbol{\varepsilon} \sim \mathcal{N}(\mathbf{0}, \beta^{-1}\mathbf{I})$
are independent. Work out the distribution of $\mathsf{t}$, and return its log density, constants included.
"""

# %%
def log_evidence(Phi, t, alpha, beta):
    """Return the number ln p(t | alpha, beta)."""
    # BEGIN SOLUTION
    C = Phi @ Phi.T / alpha + np.eye(len(t)) / beta
    return -0.5 * np.linalg.slogdet(2 * np.pi * C)[1] - 0.5 * t @ np.linalg.solve(C, t)
    # END SOLUTION

# %%
check("log_evidence", log_evidence)

# %% [markdown] tags=["solution"]
r"""
**Why.** $\mathsf{t}$ is Gaussian, with mean zero and covariance
$\mathbf{C} = \boldsymbol{\Phi}\boldsymbol{\Phi}^\top/\alpha + \mathbf{I}/\beta$. Each new basis function widens that Gaussian. This
can help the second term, which measures misfit, but always costs in the first: a model that could explain anything has spread
its probability thinly. $\mathbf{C}$ is $N \times N$, so for large $N$ the library works with $M \times M$ matrices instead.
"""

# %% [markdown]
r"""
## Your picture

Once exercise 5 passes, this cell lets your leave-one-out residuals choose $\lambda$ from 25 points. The training error would choose
the smallest $\lambda$ on offer. Leave-one-out, which has seen no other data, picks nearly the same one as a thousand test points do.
With so few points it is not always so lucky: try other seeds.
"""

# %%
if solved(leave_one_out_residuals):
    from lecture_lib.exercises.pictures import picture, style

    x, t = data.sinusoid(25, seed=2)
    x_test, t_test = data.sinusoid(1000, seed=1000, spacing="random")
    Phi, Phi_test = basis.design("gaussian", x, 16, 0.07), basis.design("gaussian", x_test, 16, 0.07)
    ln_lams = np.linspace(-10, 4, 29)
    train, left_out, test = [], [], []
    for lam in np.exp(ln_lams):
        w = solvers.ridge(Phi, t, lam)
        train.append(solvers.rms_error(Phi, t, w))
        test.append(solvers.rms_error(Phi_test, t_test, w))
        left_out.append(np.sqrt(np.mean(np.square(leave_one_out_residuals(Phi, t, lam)))))

    with picture("Training, leave-one-out and test error against ln λ",
                 xlabel="ln λ", ylabel="RMS error", ylim=(0, None)) as ax:
        ax.plot(ln_lams, train, label="training", **style.TRAIN)
        ax.plot(ln_lams, test, label="test", **style.TEST)
        ax.plot(ln_lams, left_out, ".-", label="leave-one-out", color=style.INK)
        ax.axvline(ln_lams[np.argmin(left_out)], label="its choice", **style.GUIDE)

# %% [markdown]
r"""
**Next:** [11 · Your own data](../11_your_own_data.ipynb).
"""
