# %% [markdown]
r"""
# Exercises 6 · Regularisation

[Lesson 6](../06_regularisation.ipynb) tamed overfitting by charging for large weights. Here you write ridge regression,
find its one bad habit and cure it, and measure how much flexibility a given $\lambda$ leaves.

**Time:** about 50 minutes. `lambda` is a reserved word in Python, so $\lambda$ is `lam`. It is always positive here.
"""

# %%
import numpy as np

from lecture_lib import basis, data
from lecture_lib.exercises import check, hint, solved  # noqa: F401

# %% [markdown]
r"""
## 1 · The price of a curve

*Warm-up.* Return the regularised error, with every weight penalised, $w_0$ included:

$$\frac{1}{2} \sum_{n=1}^{N} \bigl( t_n - \mathbf{w}^\top \boldsymbol{\phi}(\mathbf{x}_n) \bigr)^2 + \frac{\lambda}{2} \mathbf{w}^\top \mathbf{w} . \tag{32}$$
"""

# %%
def regularised_error(Phi, t, w, lam):
    """Return the number that ridge regression minimises."""
    # BEGIN SOLUTION
    residuals = t - Phi @ w
    return 0.5 * residuals @ residuals + lam / 2 * w @ w
    # END SOLUTION

# %%
check("regularised_error", regularised_error)

# %% [markdown] tags=["solution"]
r"""
**Why.** Both terms are squared lengths: one wants $\boldsymbol{\Phi}\mathbf{w}$ near $\mathsf{t}$, and the other wants
$\mathbf{w}$ near zero. Only the first grows with $N$, so for a fixed $\lambda$ enough data always win the argument.
"""

# %% [markdown]
r"""
## 2 · On paper: a solution that always exists

Set the gradient of (32) to zero, to derive equation 33. Then show that the matrix in it can be inverted for every
$\lambda > 0$, even when there are more weights than points.

<details><summary>Model answer</summary>

The gradient is $\boldsymbol{\Phi}^\top (\boldsymbol{\Phi}\mathbf{w} - \mathsf{t}) + \lambda \mathbf{w}$. It is zero when
$(\lambda \mathbf{I} + \boldsymbol{\Phi}^\top\boldsymbol{\Phi}) \, \mathbf{w} = \boldsymbol{\Phi}^\top\mathsf{t}$.

For any $\mathbf{v} \ne \mathbf{0}$,

$$\mathbf{v}^\top (\lambda \mathbf{I} + \boldsymbol{\Phi}^\top\boldsymbol{\Phi}) \, \mathbf{v}
= \lambda \lVert \mathbf{v} \rVert^2 + \lVert \boldsymbol{\Phi}\mathbf{v} \rVert^2 > 0 .$$

So the matrix sends no non-zero vector to zero, and is invertible. It is also the Hessian of (32), so the same inequality
shows that we have found the one minimum.

</details>
"""

# %% [markdown]
r"""
## 3 · Ridge regression

*Core.* Now solve it. One of the check's inputs has more weights than points.

$$\mathbf{w} = (\lambda \mathbf{I} + \boldsymbol{\Phi}^\top\boldsymbol{\Phi})^{-1} \boldsymbol{\Phi}^\top\mathsf{t} \tag{33}$$
"""

# %%
def ridge_weights(Phi, t, lam):
    """Phi has shape (N, M). Return the weights, of shape (M,)."""
    # BEGIN SOLUTION
    M = Phi.shape[1]
    return np.linalg.solve(lam * np.eye(M) + Phi.T @ Phi, Phi.T @ t)
    # END SOLUTION

# %%
check("ridge_weights", ridge_weights)

# %% [markdown] tags=["solution"]
r"""
**Why.** The identity matrix matters. `lam + Phi.T @ Phi` runs without complaint and gives plausible weights, but it adds
$\lambda$ to every entry. That penalises $(\sum_j w_j)^2$, the square of the sum, and so does nothing to stop huge weights
of alternating sign: just the kind that overfitting produces.
"""

# %% [markdown]
r"""
## 4 · Where λ comes from

*Core.* Before seeing any data, you believe that each weight is Gaussian about zero with standard deviation 2. The noise
has standard deviation 0.5. Which $\lambda$ makes ridge regression find the most probable weights?
"""

# %%
lambda_from_prior = (1 / 2**2) / (1 / 0.5**2)  # SOLUTION

# %%
check("lambda_from_prior", lambda_from_prior)

# %% [markdown] tags=["solution"]
r"""
**Why.** The negative log posterior is $\beta E_D + \frac{\alpha}{2} \mathbf{w}^\top\mathbf{w}$ plus a constant.
Dividing by $\beta$ gives (32) with $\lambda = \alpha/\beta$, and here $\alpha = 1/4$ and $\beta = 4$. Noisy data or a
confident prior call for a large $\lambda$; clean data or a vague prior, for a small one.
"""

# %% [markdown]
r"""
## 5 · Too much of a good thing

*Core.* Your targets are room temperatures, all near 20 °C. You fit a polynomial by equation 33, and let $\lambda$ grow
without limit. What does the curve become?

- **(a)** A flat line at the mean temperature.
- **(b)** The best straight line through the data.
- **(c)** The least-squares polynomial.
- **(d)** A flat line at 0 °C.
"""

# %%
huge_lambda = "d"  # SOLUTION

# %%
check("huge_lambda", huge_lambda)

# %% [markdown] tags=["solution"]
r"""
**Why.** For large $\lambda$, $\mathbf{w} \approx \boldsymbol{\Phi}^\top\mathsf{t}/\lambda$, which goes to zero. In
kelvin the curve would sink to absolute zero instead. A method whose answer depends on where the thermometer's scale
starts has a fault, and the next exercise mends it.
"""

# %% [markdown]
r"""
## 6 · Set the bias free

*Hard.* Leave $w_0$ out of the penalty, which becomes $\frac{\lambda}{2} \sum_{j \ge 1} w_j^2$. Redo the derivation of
exercise 2, and return all $M$ weights. The first column of $\boldsymbol{\Phi}$ is $\phi_0 = 1$.
"""

# %%
def ridge_free_bias(Phi, t, lam):
    """Return the weights, of shape (M,), with the bias first."""
    # BEGIN SOLUTION
    penalised = np.eye(Phi.shape[1])
    penalised[0, 0] = 0
    return np.linalg.solve(lam * penalised + Phi.T @ Phi, Phi.T @ t)
    # END SOLUTION

# %%
check("ridge_free_bias", ridge_free_bias)

# %% [markdown] tags=["solution"]
r"""
**Why.** The penalty's gradient has lost its first entry, so the identity matrix loses its first 1. Now adding a constant
to the targets changes only $w_0$, and a huge $\lambda$ leaves a flat line at their mean. This is what scikit-learn's
`Ridge` does, and what the library does with `penalise_bias=False`.
"""

# %% [markdown]
r"""
## 7 · How many parameters are left?

*Hard.* Ridge's fitted values are $\mathbf{H}\mathsf{t}$, with
$\mathbf{H} = \boldsymbol{\Phi} (\lambda \mathbf{I} + \boldsymbol{\Phi}^\top\boldsymbol{\Phi})^{-1} \boldsymbol{\Phi}^\top$.
At $\lambda = 0$ this is the projection of lesson 5, whose trace is $M$. So the trace of $\mathbf{H}$ is called the
**effective number of parameters**.

Return it. For the full challenge, use only the eigenvalues of $\boldsymbol{\Phi}^\top\boldsymbol{\Phi}$.
"""

# %%
def effective_parameters(Phi, lam):
    """Return the trace of H, a number between 0 and M."""
    # BEGIN SOLUTION
    eigenvalues = np.linalg.svd(Phi, compute_uv=False) ** 2
    return np.sum(eigenvalues / (eigenvalues + lam))
    # END SOLUTION

# %%
check("effective_parameters", effective_parameters)

# %% [markdown] tags=["solution"]
r"""
**Why.** Since $\operatorname{tr} \mathbf{AB} = \operatorname{tr} \mathbf{BA}$, we want the trace of
$(\lambda \mathbf{I} + \boldsymbol{\Phi}^\top\boldsymbol{\Phi})^{-1} \boldsymbol{\Phi}^\top\boldsymbol{\Phi}$, whose
eigenvalues are $e_i/(e_i + \lambda)$. A direction that the data pin down ($e_i \gg \lambda$) counts as one parameter, and
one that they hardly touch counts as none. Squaring the singular values of $\boldsymbol{\Phi}$ gets the small $e_i$ more
accurately than `eigvalsh` would.
"""

# %% [markdown]
r"""
## Your picture

Once exercise 7 passes, this cell counts the parameters of the order-9 polynomial on the lecture's points. There are
always ten weights, but at $\ln \lambda = -18$ they do the work of about seven and a half, and at $\ln \lambda = 0$ of about
two. $\lambda$ is a dial where $M$ was a switch.
"""

# %%
if solved(effective_parameters):
    from lecture_lib.exercises.pictures import picture, style

    Phi = basis.polynomial(data.lecture_points()[0], 9)
    ln_lams = np.arange(-28, 7)
    counts = [effective_parameters(Phi, np.exp(ln_lam)) for ln_lam in ln_lams]

    with picture("Effective parameters against ln λ",
                 xlabel="ln λ", ylabel="parameters", ylim=(0, 10.5)) as ax:
        ax.axhline(10, label="weights", **style.GUIDE)
        ax.plot(ln_lams, counts, label="effective parameters", **style.FIT)

# %% [markdown]
r"""
**Next:** [7 · The lasso and sparsity](../07_lasso_and_sparsity.ipynb).
"""
