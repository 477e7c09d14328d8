# %% [markdown]
r"""
# Exercises 8 · Multiple outputs

[Lesson 8](../08_multiple_outputs.ipynb) predicted several targets from one set of basis functions. Here you fit such a
model, and then settle the slides' last starred claim, about noise that is correlated between the outputs.

**Time:** about 45 minutes. $\boldsymbol{\Phi}$ is $N \times M$, with independent columns. $\mathbf{T}$ is $N \times K$,
with a row for each point. The model is $\mathbf{y} = \mathbf{W}^\top \boldsymbol{\phi}(\mathbf{x})$.
"""

# %%
import numpy as np

from lecture_lib import basis
from lecture_lib.exercises import check, hint, solved  # noqa: F401

# %% [markdown]
r"""
## 1 · Counting weights

*Warm-up.* You track a drone's three coordinates at 200 moments, and model them as functions of time with nine Gaussian
bumps and the usual $\phi_0$. How many entries does $\mathbf{W}$ have?
"""

# %%
output_weight_count = (9 + 1) * 3  # SOLUTION

# %%
check("output_weight_count", output_weight_count)

# %% [markdown] tags=["solution"]
r"""
**Why.** $\mathbf{W}$ is $M \times K$: a column of weights for each output. It helps to say the shapes aloud. The predictions
$\boldsymbol{\Phi}\mathbf{W}$ are $(N \times M)(M \times K) = N \times K$, the same as $\mathbf{T}$.
"""

# %% [markdown]
r"""
## 2 · All the outputs at once

*Warm-up.* Return $\mathbf{W}_\text{ML}$ of equation 39. You should not need a loop over the outputs.
"""

# %%
def multi_output_weights(Phi, T):
    """Return W, of shape (M, K)."""
    # BEGIN SOLUTION
    return np.linalg.solve(Phi.T @ Phi, Phi.T @ T)
    # END SOLUTION

# %%
check("multi_output_weights", multi_output_weights)

# %% [markdown] tags=["solution"]
r"""
**Why.** It is lesson 4's code with a capital letter. Column $k$ of the result depends only on column $k$ of $\mathbf{T}$,
which is equation 40. The costly part, forming and factorising the matrix on the left, is done once for all $K$.
"""

# %% [markdown]
r"""
## 3 · One precision for all

*Core.* If every output has the same noise, independently of the others, the log likelihood is

$$\frac{NK}{2} \ln \frac{\beta}{2\pi} - \frac{\beta}{2} \sum_{n=1}^{N} \lVert \mathbf{t}_n - \mathbf{W}^\top \boldsymbol{\phi}(\mathbf{x}_n) \rVert^2 . \tag{38}$$

Find the $\beta$ that maximises it, for the $\mathbf{W}$ that you are given.
"""

# %%
def shared_noise_precision(Phi, T, W):
    """Return the maximum-likelihood beta, a number."""
    # BEGIN SOLUTION
    return 1 / np.mean((T - Phi @ W) ** 2)
    # END SOLUTION

# %%
check("shared_noise_precision", shared_noise_precision)

# %% [markdown] tags=["solution"]
r"""
**Why.** The derivative is zero when $1/\beta$ is the sum of all the squared residuals divided by $NK$, and `np.mean` of a
matrix divides by just that. Sharing $\beta$ makes sense for three coordinates in metres. It makes none for a weight in
kilograms and a pulse in beats a minute.
"""

# %% [markdown]
r"""
## 4 · ★ Correlated noise

*Hard.* A gust of wind moves the drone along two axes at once. To allow for that, give the noise a full $K \times K$
covariance:

$$p(\mathbf{t} \mid \mathbf{x}, \mathbf{W}, \boldsymbol{\Sigma}) = \mathcal{N}\bigl(\mathbf{t} \mid \mathbf{W}^\top \boldsymbol{\phi}(\mathbf{x}), \boldsymbol{\Sigma}\bigr) .$$

Different points are still independent. Return the log likelihood of all $N$, constants included. With
$\boldsymbol{\Sigma} = \beta^{-1}\mathbf{I}$ it should reduce to (38).
"""

# %%
def correlated_log_likelihood(Phi, T, W, Sigma):
    """Sigma has shape (K, K). Return the number ln p(T | X, W, Sigma)."""
    # BEGIN SOLUTION
    R = T - Phi @ W
    log_det = np.linalg.slogdet(2 * np.pi * Sigma)[1]
    return -len(T) / 2 * log_det - 0.5 * np.sum(R * np.linalg.solve(Sigma, R.T).T)
    # END SOLUTION

# %%
check("correlated_log_likelihood", correlated_log_likelihood)

# %% [markdown] tags=["solution"]
r"""
**Why.** Each residual row $\mathbf{r}_n$ adds
$-\frac{1}{2} \ln \det (2\pi\boldsymbol{\Sigma}) - \frac{1}{2} \mathbf{r}_n^\top \boldsymbol{\Sigma}^{-1} \mathbf{r}_n$.
Putting the $2\pi$ inside the determinant raises it to the power $K$ for us. A miss along the direction in which the noise
usually goes is now cheap, and a miss across it is dear.
"""

# %% [markdown]
r"""
## 5 · ★ What does Σ do to the weights?

*Core.* You learn that the noise in two outputs is strongly correlated, and far larger in one than the other. You put the
true $\boldsymbol{\Sigma}$ into the likelihood and maximise over $\mathbf{W}$ again. What happens?

- **(a)** The fit to the quieter output improves, at the expense of the noisier one.
- **(b)** $\mathbf{W}$ is exactly what it was.
- **(c)** The noisier output's weights shrink towards zero.
- **(d)** Each output's weights now depend on the other output's targets too.
"""

# %%
correlated_noise_weights = "b"  # SOLUTION

# %%
check("correlated_noise_weights", correlated_noise_weights)

# %% [markdown] tags=["solution"]
r"""
**Why.** The outputs do not compete: each has its own weights, so fitting one better costs the other nothing. The proof
is next. It relies on all the outputs sharing one $\boldsymbol{\Phi}$, and on there being no penalty. Drop either, and
$\boldsymbol{\Sigma}$ does matter.
"""

# %% [markdown]
r"""
## 6 · ★ On paper: the proof

Differentiate the log likelihood of exercise 4 with respect to $\mathbf{W}$, and so prove your answer to exercise 5.

<details><summary>Model answer</summary>

With $\mathbf{R} = \mathbf{T} - \boldsymbol{\Phi}\mathbf{W}$, the only term that holds $\mathbf{W}$ is
$-\frac{1}{2} \operatorname{tr} (\mathbf{R} \boldsymbol{\Sigma}^{-1} \mathbf{R}^\top)$. Change $\mathbf{W}$ by
$\mathbf{D}$, and that term changes by

$$\operatorname{tr} \bigl( \mathbf{D}^\top \, \boldsymbol{\Phi}^\top \mathbf{R} \boldsymbol{\Sigma}^{-1} \bigr)
- \tfrac{1}{2} \operatorname{tr} \bigl( \boldsymbol{\Phi}\mathbf{D} \, \boldsymbol{\Sigma}^{-1} (\boldsymbol{\Phi}\mathbf{D})^\top \bigr) .$$

So the gradient is $\boldsymbol{\Phi}^\top \mathbf{R} \boldsymbol{\Sigma}^{-1}$. Set it to zero and multiply on the right by
$\boldsymbol{\Sigma}$. That leaves $\boldsymbol{\Phi}^\top (\mathbf{T} - \boldsymbol{\Phi}\mathbf{W}) = \mathbf{0}$, whose
solution is equation 39, with no $\boldsymbol{\Sigma}$ in it. The second trace is never negative, because
$\boldsymbol{\Sigma}^{-1}$ is positive definite, so this is the maximum.

</details>
"""

# %% [markdown]
r"""
## 7 · Estimating Σ

*Core.* As with $\beta$, we can fit $\mathbf{W}$ first and the noise afterwards. For a given $\mathbf{W}$, the likelihood is
largest at

$$\boldsymbol{\Sigma}_\text{ML} = \frac{1}{N} \sum_{n=1}^{N} \mathbf{r}_n \mathbf{r}_n^\top ,
\qquad \mathbf{r}_n = \mathbf{t}_n - \mathbf{W}^\top \boldsymbol{\phi}(\mathbf{x}_n) .$$

Write that sum as one matrix product.
"""

# %%
def noise_covariance(Phi, T, W):
    """Return the maximum-likelihood covariance of the noise."""
    # BEGIN SOLUTION
    R = T - Phi @ W
    return R.T @ R / len(T)
    # END SOLUTION

# %%
check("noise_covariance", noise_covariance)

# %% [markdown] tags=["solution"]
r"""
**Why.** Entry $(k, l)$ of $\mathbf{R}^\top\mathbf{R}$ is the dot product of output $k$'s residuals with output $l$'s.
The diagonal holds each output's own $1/\beta_\text{ML}$, and its average is the $1/\beta$ of exercise 3.
"""

# %% [markdown]
r"""
## Your picture

Once exercises 2 and 4 pass, this cell tests the starred claim with your own functions. It moves one weight away from
least squares, and plots the log likelihood under three different noise correlations. The curves differ in height and in
width, and all three peak at the same place.
"""

# %%
if solved(multi_output_weights, correlated_log_likelihood):
    from lecture_lib.exercises.pictures import picture, style

    x = np.linspace(0, 1, 30)
    noise = np.random.default_rng(0).standard_normal((30, 2)) @ [[1, 0.6], [0, 0.8]]  # correlation 0.6
    T = np.column_stack([1 + 2 * x, 1 - x]) + noise
    Phi = basis.polynomial(x, 1)
    W = np.array(multi_output_weights(Phi, T))
    nudges, direction = np.linspace(-1, 1, 41), np.array([[1, 0], [0, 0]])
    curves = {}
    for rho in (0.6, 0.0, -0.5):
        Sigma = np.array([[1, rho], [rho, 1]])
        curves[rho] = [correlated_log_likelihood(Phi, T, W + d * direction, Sigma) for d in nudges]

    with picture("Three log likelihoods with one peak",
                 xlabel="change in the first output's bias", ylabel="log likelihood") as ax:
        for (rho, curve), dashes in zip(curves.items(), ["-", "--", "-."], strict=True):
            ax.plot(nudges, curve, dashes, linewidth=2, label=f"ρ = {rho:g}".replace("-", "−"))
        ax.axvline(0, label="least squares", **style.GUIDE)

# %% [markdown]
r"""
**Next:** [9 · Bayesian prediction](../09_bayesian_prediction.ipynb).
"""
