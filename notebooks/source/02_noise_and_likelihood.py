# %% [markdown]
r"""
# 2 · Noise and likelihood

In lesson 1 we squared the residuals without saying why, and our predictions came with no error bars. One idea mends
both faults: say what we believe about the *noise*, and ask which curve makes the data most probable.

**By the end you will be able to**

- describe a noisy target by a Gaussian around the curve;
- write down the likelihood, and show that maximising it is least squares;
- estimate the noise, and predict with a distribution instead of a number;
- explain why that distribution is too sure of itself.

**Time:** about 40 minutes. **Slides:** Corona's equations 3 to 7. As in lesson 1, $M$ is the polynomial's order.
"""

# %% tags=["skip"]
import numpy as np

from lecture_lib import basis, data, explorers, solvers

# %% [markdown]
r"""
## A Gaussian around the curve

Measure twice at the same $x$ and you get two different targets. So a model should give a whole *distribution* for $t$.
We take a Gaussian, centred on the curve:

$$p(t \mid x, \mathbf{w}, \beta) = \mathcal{N}\bigl( t \mid y(x, \mathbf{w}), \beta^{-1} \bigr)
= \sqrt{\frac{\beta}{2\pi}} \exp\left( -\frac{\beta}{2} \bigl( t - y(x, \mathbf{w}) \bigr)^2 \right) . \tag{3}$$

The new parameter $\beta$ is the **precision**, one over the variance: $\beta = 1/\sigma^2$. High precision means little
noise. Our data were made with $\sigma = 0.3$, so their true $\beta$ is about 11.

Why a Gaussian? Noise is often the sum of many small, unrelated disturbances, and such sums are nearly Gaussian.

**Predict.** If $\beta$ is made four times larger, what happens to the bell's width? And to its height?
"""

# %%
explorers.noise_model()

# %% [markdown]
r"""
**Try this**

1. Slide $x_0$ from end to end. What changes about the bell, and what does not?
2. Go from $\beta = 4$ to $\beta = 16$. Can a probability really be greater than 1?
3. The grey dots are targets that the model invents. Could the ten real points have come from the cloud at
   $\beta = 1$? At $\beta = 100$?

<details><summary>Answers</summary>

1. Its centre rides on the curve, and its shape never changes. The model assumes the same noise at every $x$.
2. The width halves and the peak doubles, from 0.80 to 1.60. That height is a *density*. Probability is area: 1 in
   all, with 68% of it in the shaded part.
3. Hardly. At $\beta = 1$ the real points hug the curve suspiciously well, and at $\beta = 100$ four of the ten are more
   than $2\sigma$ away. Something in between suits them best, and we are about to make "suits" exact.

</details>
"""

# %% [markdown]
r"""
## The likelihood

Collect the inputs in $\mathsf{x} = (x_1, \dots, x_N)^\top$ and the targets in $\mathsf{t} = (t_1, \dots, t_N)^\top$. If
each point's noise is **independent** of the others, the density of all the targets is a product:

$$p(\mathsf{t} \mid \mathsf{x}, \mathbf{w}, \beta) = \prod_{n=1}^{N} \mathcal{N}\bigl( t_n \mid y(x_n, \mathbf{w}), \beta^{-1} \bigr) . \tag{4}$$

Now turn it round. The data are in and will not change; it is $\mathbf{w}$ and $\beta$ that we can vary. Read that way,
(4) is the **likelihood**. It scores each setting by how probable it makes what we really saw. It is *not* the
probability that the setting is right, which must wait for [lesson 6](06_regularisation.ipynb).

The principle of **maximum likelihood** says: choose the setting with the highest score. It is the first of
three ways to learn from data that [lesson 9](09_bayesian_prediction.ipynb) compares.
"""

# %% [markdown] tags=["skip"]
r"""
> **With the slides open?** After equation 3 they call the parameters to be found $\mu$ and $\beta$. Read $\mathbf{w}$
> and $\beta$: the mean is $y(x, \mathbf{w})$, and we reach it through the weights.
"""

# %% [markdown]
r"""
Here is the product, drawn for $\sigma = 0.3$. Each point has its own bell, and each black bar is that bell's height at
the target we observed. A product is unforgiving: the straight line leaves a few points far out in the tails, and
their tiny bars ruin its score. The cubic makes the data some 20,000 times more probable.
"""

# %% tags=["continues"]
explorers.ten_bells()

# %% [markdown]
r"""
## The log likelihood

Products are awkward to differentiate, and long ones are too small for a computer to hold. So take the logarithm. It is
an increasing function, so the maximum stays where it was. The logarithm of one factor, from (3), is

$$\ln \mathcal{N}\bigl( t_n \mid y(x_n, \mathbf{w}), \beta^{-1} \bigr)
= -\frac{\beta}{2} \bigl( y(x_n, \mathbf{w}) - t_n \bigr)^2 + \frac{1}{2} \ln \beta - \frac{1}{2} \ln(2\pi) ,$$

and the product turns into a sum of $N$ of these:

$$\ln p(\mathsf{t} \mid \mathsf{x}, \mathbf{w}, \beta)
= -\frac{\beta}{2} \sum_{n=1}^{N} \bigl( y(x_n, \mathbf{w}) - t_n \bigr)^2 + \frac{N}{2} \ln \beta - \frac{N}{2} \ln(2\pi) . \tag{5}$$

Let us check that (4) and (5) agree, and see what becomes of the product when there are many points.
"""

# %% tags=["slide"]
def likelihood(y, t, beta):                     # equation 4
    return np.prod(np.sqrt(beta / (2 * np.pi)) * np.exp(-beta / 2 * (t - y) ** 2))

def log_likelihood(y, t, beta):                 # equation 5
    N = len(t)
    return -beta / 2 * np.sum((y - t) ** 2) + N / 2 * np.log(beta) - N / 2 * np.log(2 * np.pi)

beta = 1 / 0.3**2
for N in (10, 10_000):
    x, t = data.sinusoid(N, noise=0.3)
    y = data.truth(x)
    p, ln_p = likelihood(y, t, beta), log_likelihood(y, t, beta)
    print(f"N = {N:>5}:  p = {p:<5.3g}  ln p = {ln_p:8.2f}   exp(ln p) = {np.exp(ln_p):.3g}")

# %% [markdown] tags=["continues"]
r"""
With ten thousand points the product has rounded to zero, even for the *true* curve, and could not tell a good curve
from a bad one. Its logarithm is a perfectly ordinary number.
"""

# %% [markdown]
r"""
## Maximum likelihood is least squares

Look at where $\mathbf{w}$ appears in (5). It is only in the first term, and we have met that sum before. It is the
error $E(\mathbf{w})$ of lesson 1:

$$\ln p(\mathsf{t} \mid \mathsf{x}, \mathbf{w}, \beta) = -\beta E(\mathbf{w}) + \text{terms without } \mathbf{w} .$$

Since $\beta$ is positive, making the likelihood large is the same as making $E$ small, *whatever $\beta$ may be*:

$$\mathbf{w}_\text{ML} = \mathbf{w}^\star .$$

So that is why we square. **Least squares is maximum likelihood under independent Gaussian noise of constant size.** The
square in the error is the square in the Gaussian's exponent.

Other noise would give another error. A density proportional to $\exp(-|t - y|/b)$ has heavier tails, and the same
steps lead to the sum of *absolute* residuals, which is less upset by a wild point.
"""

# %% [markdown]
r"""
## The best precision

With $\mathbf{w}_\text{ML}$ in hand, turn to $\beta$. Two terms of (5) pull against each other. The term
$\frac{N}{2} \ln \beta$ rewards a tall, narrow bell, while $-\beta E$ punishes it for every miss. They balance where the
derivative vanishes:

$$\frac{\partial \ln p}{\partial \beta} = -E(\mathbf{w}_\text{ML}) + \frac{N}{2\beta} = 0 .$$

The second derivative, $-N/(2\beta^2)$, is negative, so this is the maximum. Solving for $1/\beta$,

$$\frac{1}{\beta_\text{ML}} = \frac{1}{N} \sum_{n=1}^{N} \bigl( y(x_n, \mathbf{w}_\text{ML}) - t_n \bigr)^2 . \tag{6}$$

The noise variance is estimated by the mean squared residual. Put another way, $\sigma_\text{ML}$ is lesson 1's training
RMS error.
"""

# %% tags=["slide"]
x, t = data.lecture_points()
Phi = basis.polynomial(x, order=3)

w_ml = solvers.least_squares(Phi, t)            # first the weights, which need no β
beta_ml = 1 / np.mean((Phi @ w_ml - t) ** 2)    # then equation 6

print(f"β_ML = {beta_ml:.1f},  σ_ML = {beta_ml**-0.5:.2f}")
print(f"from the library: β_ML = {solvers.noise_precision(Phi, t, w_ml):.1f}")

# %% [markdown] tags=["continues"]
r"""
The next picture lets you search for this value by hand. On the right is the log likelihood of the cubic, divided by
$N$ so that one scale serves any number of points. On the left is a band $1.96\,\sigma$ either side of the curve, which
holds 95% of each bell.

**Predict.** As you raise $\beta$, will the curve move? Will the log likelihood peak at the true $\beta$?
"""

# %%
explorers.likelihood(best=False)

# %% [markdown]
r"""
**Try this**

1. Take $\beta$ from 1 to 100, and watch the curve, the band and the dot.
2. Tick *best β*, and step through the samples. On which side of the true $\beta$ is the peak?

<details><summary>Answers</summary>

1. The curve never moves, since $\mathbf{w}_\text{ML}$ does not depend on $\beta$. The band narrows. The log likelihood
   climbs until $\beta$ is about 29, and then falls, as the bells grow too narrow for the misses.
2. Usually on the right, in about six samples out of seven: the noise is *under*estimated. The curve was chosen to be
   close to these very points, so its residuals are smaller than the real noise.
   [Lesson 4](04_least_squares.ipynb) works out by how much.

</details>
"""

# %% [markdown]
r"""
## The predictive distribution

Now plug both estimates into (3). For any new input we get a whole distribution over its target:

$$p(t \mid x, \mathbf{w}_\text{ML}, \beta_\text{ML}) = \mathcal{N}\bigl( t \mid y(x, \mathbf{w}_\text{ML}), \beta_\text{ML}^{-1} \bigr) . \tag{7}$$

This is the **predictive distribution**, and the band is its middle 95%. Its mean is our old prediction
([lesson 4](04_least_squares.ipynb) says why the mean is the number to quote), but now we have made a promise that can
be checked: 95% of *new* points should fall in the band.

**Predict.** Will they? And what becomes of the band at order 9, when the curve passes through all ten points?
"""

# %%
y_new = (basis.polynomial([0.25], order=3) @ w_ml).item()
print(f"at x = 0.25 we predict t = {y_new:.2f} ± {1.96 / np.sqrt(beta_ml):.2f}")

# %%
explorers.likelihood(M=8)

# %% [markdown]
r"""
**Try this**

1. Step the order from 0 to 9. What happens to the band, and to the peak?
2. At order 3, what share of new points does the band hold? Now raise $N$ to 100.

<details><summary>Answers</summary>

1. The band only ever narrows, from ±1.20 to ±0.33 at order 8, and the peak only ever rises. At order 9 the residuals
   vanish, and (5) is just $\frac{N}{2} \ln \beta$ plus a constant, which climbs for ever. There is no finite
   $\beta_\text{ML}$, and the band has no width. Our worst curve claims to be certain.
2. Only 66%, where it promised 95%. Nor is this just bad luck: over many samples of ten points the average is about
   three quarters at order 3, and a quarter at order 8. With 100 points the cubic's band holds 94%.

</details>
"""

# %% [markdown]
r"""
## Too sure of itself

With few points, the plug-in band of (7) fails twice.

- **It underestimates the noise.** Whatever noise the curve has absorbed is missing from the residuals.
- **It treats $\mathbf{w}_\text{ML}$ as the truth.** Another ten points would have given another curve, yet the band
  allows nothing for that. It is as narrow far beyond the data as it is among them.

Nor can the likelihood choose the order. Its peak rises whenever $E$ falls, so it always prefers the more flexible
model. This is lesson 1's overfitting, in the language of probability.

Among plentiful data, both failures fade. Anywhere else we need a distribution over
$\mathbf{w}$ as well, and that is [lesson 9](09_bayesian_prediction.ipynb).
"""

# %% [markdown]
r"""
## Summary

- The **noise model** (3) puts a Gaussian of precision $\beta = 1/\sigma^2$ around the curve.
- For independent points the **likelihood** (4) is a product, and its logarithm (5) is $-\beta E(\mathbf{w})$ plus terms
  without $\mathbf{w}$. So **maximum likelihood is least squares**.
- Find $\mathbf{w}_\text{ML}$ first. Then $1/\beta_\text{ML}$ is the mean squared residual (6).
- The **predictive distribution** (7) gives error bars. With few points they are too narrow, and for a perfect fit they
  vanish.

**Practise:** [exercises for this lesson](exercises/02_noise_and_likelihood.ipynb).
**Next:** must the curve be a polynomial? [3 · Basis functions](03_basis_functions.ipynb).
"""
