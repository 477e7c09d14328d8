# %% [markdown]
r"""
# Exercises 2 · Noise and likelihood

[Lesson 2](../02_noise_and_likelihood.ipynb) put a Gaussian round the curve. Here you build the likelihood from a single
density upwards, estimate the noise, and then find out whether the resulting error bars keep their promise.

**Time:** about 45 minutes. Throughout, `Phi @ w` is the vector of predictions $y(x_n, \mathbf{w})$.
"""

# %%
import numpy as np

from lecture_lib import basis, data, solvers
from lecture_lib.exercises import check, hint, solved  # noqa: F401

# %% [markdown]
r"""
## 1 · From spread to precision

*Warm-up.* A thermometer's readings scatter about the true temperature with a standard deviation of 0.2 degrees. What is
the precision $\beta$ of its noise?
"""

# %%
precision_from_spread = 1 / 0.2**2  # SOLUTION

# %%
check("precision_from_spread", precision_from_spread)

# %% [markdown] tags=["solution"]
r"""
**Why.** $\beta = 1/\sigma^2$. Three numbers describe the same noise (0.2, 0.04 and 25), and most bugs in this subject
come from passing one where another is wanted. numpy and scipy nearly always want $\sigma$; our formulae want $\beta$.
"""

# %% [markdown]
r"""
## 2 · One target's density

*Warm-up.* The model says that a target is Gaussian, centred on the curve's value $y$:

$$p(t \mid x, \mathbf{w}, \beta) = \mathcal{N}\bigl(t \mid y, \beta^{-1}\bigr) . \tag{3}$$

Write that density out, in terms of $\beta$.
"""

# %%
def gaussian_density(t, y, beta):
    """t and y have shape (N,). Return the density of each target about its own y, of shape (N,)."""
    # BEGIN SOLUTION
    return np.sqrt(beta / (2 * np.pi)) * np.exp(-beta / 2 * (t - y) ** 2)
    # END SOLUTION

# %%
check("gaussian_density", gaussian_density)

# %% [markdown] tags=["solution"]
r"""
**Why.** Put $\sigma^2 = 1/\beta$ into the usual formula. A large $\beta$ makes the bell narrow through the exponent and
tall through the factor in front, so its area stays 1. The density can well exceed 1: it is not a probability.
"""

# %% [markdown]
r"""
## 3 · The log likelihood

*Core.* The targets are independent, so the likelihood (4) is the product of their densities. Return its logarithm.

One of the check's inputs has 2,000 points. Think what that does to a product before you write one.
"""

# %%
def log_likelihood(Phi, t, w, beta):
    """Return the number ln p(t | x, w, beta)."""
    # BEGIN SOLUTION
    N = len(t)
    return -beta / 2 * np.sum((Phi @ w - t) ** 2) + N / 2 * np.log(beta) - N / 2 * np.log(2 * np.pi)
    # END SOLUTION

# %%
check("log_likelihood", log_likelihood)

# %% [markdown] tags=["solution"]
r"""
**Why.** This is equation 5. The logarithm is more than a convenience for algebra: $0.5^{2000}$ is about $10^{-602}$, and
the smallest positive number that a float can hold is about $10^{-323}$. The product becomes exactly zero, while the sum
of the logarithms is a harmless −1386.
"""

# %% [markdown]
r"""
## 4 · Does β move the curve?

*Core.* You have found the weights that maximise the likelihood. Then you learn that the instrument is better than you
thought, and you double $\beta$. What happens to the best weights?

- **(a)** The curve moves closer to the points, since misses now cost more.
- **(b)** Nothing.
- **(c)** They double.
- **(d)** They shrink towards zero.
"""

# %%
doubling_beta = "b"  # SOLUTION

# %%
check("doubling_beta", doubling_beta)

# %% [markdown] tags=["solution"]
r"""
**Why.** In equation 5 the weights appear only in $-\beta E(\mathbf{w})$, and for any positive $\beta$ that is largest
where $E$ is smallest. This is why we can find $\mathbf{w}_\text{ML}$ first and $\beta$ afterwards. It stops being true
in lesson 6, where the data must compete with a prior.
"""

# %% [markdown]
r"""
## 5 · On paper: the best β

Hold $\mathbf{w}$ fixed, and write the log likelihood as $-\beta E + \frac{N}{2} \ln \beta$ plus a constant. Find the
$\beta$ that maximises it, and show that it is a maximum. What goes wrong if the curve passes through every point?

<details><summary>Model answer</summary>

The derivative with respect to $\beta$ is $-E + N/(2\beta)$, which is zero when

$$\frac{1}{\beta} = \frac{2E}{N} = \frac{1}{N} \sum_{n=1}^{N} \bigl( y(x_n, \mathbf{w}) - t_n \bigr)^2 . \tag{6}$$

The second derivative, $-N/(2\beta^2)$, is negative everywhere, so this is the one maximum.

If $E = 0$, only $\frac{N}{2} \ln \beta$ is left, and it grows without limit. There is no best $\beta$: the model
concludes that there is no noise at all.

</details>
"""

# %% [markdown]
r"""
## 6 · Estimating the noise

*Core.* Return the $\beta$ that maximises the likelihood for the weights that you are given, by equation 6. They need
not be the best weights, and you may assume that they do not fit perfectly.
"""

# %%
def noise_precision(Phi, t, w):
    """Return the maximum-likelihood beta for the weights w, a number."""
    # BEGIN SOLUTION
    variance = np.mean((t - Phi @ w) ** 2)
    return 1 / variance
    # END SOLUTION

# %%
check("noise_precision", noise_precision)

# %% [markdown] tags=["solution"]
r"""
**Why.** Whatever the curve does not explain is put down to noise, so $1/\beta_\text{ML}$ is just the square of the RMS
training error. That should worry you. Lesson 1 showed that a flexible model can make the training error as small as it
likes.
"""

# %% [markdown]
r"""
## 7 · Do the error bars keep their promise?

*Hard.* The predictive distribution (7) makes a claim that we can test: about 95% of targets should lie within two
standard deviations of the curve. Return the fraction that really do.
"""

# %%
def band_coverage(Phi, t, w, beta):
    """Return the fraction of the targets that lie inside the band, from 0 to 1."""
    # BEGIN SOLUTION
    sigma = 1 / np.sqrt(beta)
    inside = np.abs(t - Phi @ w) <= 2 * sigma
    return np.mean(inside)
    # END SOLUTION

# %%
check("band_coverage", band_coverage)

# %% [markdown] tags=["solution"]
r"""
**Why.** `inside` is an array of booleans, and its mean is the fraction that are true. The only trap is the first line:
the band is measured in standard deviations, and $\beta$ is neither that nor a variance.
"""

# %% [markdown]
r"""
## Your picture

Once exercises 6 and 7 pass, this cell fits each order to the lecture's ten points and measures your coverage. Every
band holds all ten training points. But none keeps its promise on new points, and the cubic, which has a good curve,
covers only about two thirds of them. [Lesson 9](../09_bayesian_prediction.ipynb) mends this.
"""

# %%
if solved(noise_precision, band_coverage):
    from lecture_lib.exercises.pictures import picture, style

    x, t = data.lecture_points()
    x_test, t_test = data.sinusoid(1000, seed=1000, spacing="random")
    train, test = [], []
    for order in range(9):  # order 9 fits perfectly, and has no finite beta
        Phi = basis.polynomial(x, order)
        w = solvers.least_squares(Phi, t)
        beta = noise_precision(Phi, t, w)
        train.append(band_coverage(Phi, t, w, beta))
        test.append(band_coverage(basis.polynomial(x_test, order), t_test, w, beta))

    with picture("Coverage of the band against the order",
                 xlabel="order $M$", ylabel="fraction inside the band", ylim=(0, 1.05)) as ax:
        ax.plot(train, marker="o", label="training", **style.TRAIN)
        ax.plot(test, marker="s", label="test", **style.TEST)
        ax.axhline(0.95, label="promised", **style.GUIDE)

# %% [markdown]
r"""
**Next:** [3 · Basis functions](../03_basis_functions.ipynb).
"""
