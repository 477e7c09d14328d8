# %% [markdown]
r"""
# 8 · Multiple outputs

A pen moves across a page, and we want both of its coordinates. A doctor wants weight, waist and pulse. When there are
several things to predict, must we learn them together? You might expect so, above all if their errors go hand in
hand. The answer is a surprise, and a cheap one.

**By the end you will be able to**

- fit $K$ outputs at once, with a single pseudo-inverse;
- prove that correlated noise leaves the maximum-likelihood weights unchanged, and say when that fails;
- judge a fitted model of several outputs, one output at a time.

**Time:** about 45 minutes. **Slides:** Corona's equations 36 to 40, and the starred claim that follows them.
"""

# %% tags=["skip"]
import numpy as np

from lecture_lib import basis, data, explorers, solvers

# %% [markdown]
r"""
## A pen on a page

At thirty times $x_n$ we measure where the pen is. Each target is now a *vector* $\mathbf{t}_n$, with $K = 2$
components. The track doubles back, so $t_2$ is no function of $t_1$. But each coordinate is a perfectly ordinary
function of the time $x$, which the colours follow.
"""

# %% tags=["continues"]
explorers.pen_track()

# %% [markdown]
r"""
## One basis, many outputs

We could give each output basis functions of its own, and have $K$ separate problems. It is more usual to let them share
one set, and give each output its own *weights*. Stand those side by side, as the columns $\mathbf{w}_k$ of a matrix
$\mathbf{W}$:

$$\mathbf{y}(\mathbf{x}, \mathbf{W}) = \mathbf{W}^\top \boldsymbol{\phi}(\mathbf{x}) . \tag{36}$$

As ever, $M$ counts the basis functions, $\phi_0 = 1$ among them. Stack the targets as we stacked the features:

- $\boldsymbol{\Phi}$ is $N \times M$, with a row $\boldsymbol{\phi}(\mathbf{x}_n)^\top$ for each point;
- $\mathbf{W}$ is $M \times K$, with a column $\mathbf{w}_k$ for each output;
- $\mathbf{T}$ is $N \times K$, with a row $\mathbf{t}_n^\top$ for each point and a column $\mathsf{t}_k$ for each output.

Then $\boldsymbol{\Phi}\mathbf{W}$ holds every prediction, laid out just like $\mathbf{T}$.
"""

# %% [markdown]
r"""
## The likelihood

Begin with the simplest noise: Gaussian, independent from one output to the next, and of the same precision $\beta$ in
each. Its contours are circles, so it is called **isotropic**:

$$p(\mathbf{t} \mid \mathbf{x}, \mathbf{W}, \beta)
= \mathcal{N} \bigl( \mathbf{t} \mid \mathbf{W}^\top \boldsymbol{\phi}(\mathbf{x}), \, \beta^{-1} \mathbf{I} \bigr) . \tag{37}$$

This density is a product of $K$ one-dimensional Gaussians, each with a factor $(\beta / 2\pi)^{1/2}$. The $N$ points are
independent too, so with all the inputs gathered in $\mathbf{X}$,

$$\begin{aligned}
\ln p(\mathbf{T} \mid \mathbf{X}, \mathbf{W}, \beta)
&= \sum_{n=1}^{N} \ln \mathcal{N} \bigl( \mathbf{t}_n \mid \mathbf{W}^\top \boldsymbol{\phi}(\mathbf{x}_n), \, \beta^{-1} \mathbf{I} \bigr) \\
&= \frac{NK}{2} \ln \frac{\beta}{2\pi} -
\frac{\beta}{2} \sum_{n=1}^{N} \bigl\| \mathbf{t}_n - \mathbf{W}^\top \boldsymbol{\phi}(\mathbf{x}_n) \bigr\|^2 .
\end{aligned} \tag{38}$$

It is the log likelihood of [lesson 4](04_least_squares.ipynb), with $NK$ noisy numbers in place of $N$.
"""

# %% [markdown]
r"""
## The outputs decouple

The sum in (38) adds up the squared entries of $\mathbf{T} - \boldsymbol{\Phi}\mathbf{W}$, row by row. Add them column by
column instead, and it becomes $\sum_k \| \mathsf{t}_k - \boldsymbol{\Phi} \mathbf{w}_k \|^2$. Each term has weights of its
own, and each is a least-squares problem that we have already solved. So the likelihood is greatest at

$$\mathbf{W}_\text{ML} = \bigl( \boldsymbol{\Phi}^\top \boldsymbol{\Phi} \bigr)^{-1} \boldsymbol{\Phi}^\top \mathbf{T} , \tag{39}$$

provided the columns of $\boldsymbol{\Phi}$ are independent. Read one column at a time, that is

$$\mathbf{w}_k = \bigl( \boldsymbol{\Phi}^\top \boldsymbol{\Phi} \bigr)^{-1} \boldsymbol{\Phi}^\top \mathsf{t}_k
= \boldsymbol{\Phi}^\dagger \mathsf{t}_k . \tag{40}$$

The weights for one output never see the targets of another. And the pseudo-inverse $\boldsymbol{\Phi}^\dagger$ depends on
the inputs alone, so the hard work is done once, however many outputs there are.
"""

# %% [markdown] tags=["skip"]
r"""
> **With the slides open?** The left of their (36) has $\mathbf{w}$ where it needs the matrix $\mathbf{W}$, and the first
> line of their (38) has $\boldsymbol{\phi}(\mathbf{x})$ for $\boldsymbol{\phi}(\mathbf{x}_n)$. Just before (39) they speak of
> minimising. It is the error that we minimise: the log likelihood is *maximised*.
"""

# %% [markdown]
r"""
In numpy there is nothing new to write. Every solver in the course takes a matrix of targets, and returns a matrix of
weights.
"""

# %%
x, T = data.noisy_curve("loop", n=30, noise=0.1)
Phi = basis.design("gaussian", x, M=7, s=0.2)

Phi_dagger = np.linalg.pinv(Phi)                    # once, for every output
W = Phi_dagger @ T

print("Φ†", Phi_dagger.shape, " T", T.shape, " W", W.shape)
print("the library agrees:", np.allclose(W, solvers.least_squares(Phi, T)))
print("so does t₂ fitted alone:", np.allclose(W[:, 1], solvers.least_squares(Phi, T[:, 1])))

# %% [markdown]
r"""
## A curve from one pseudo-inverse

Here is that fit, live. The basis is a constant and $M - 1$ Gaussian bumps in $x$, each as wide as the gap between
them. The *nudge* slider drags the orange point sideways, which changes one entry of $\mathbf{T}$.

**Predict.** When the point is dragged, the curve will bend to follow it. Which of the numbers in $\mathbf{W}$ will
change: a row, a column, or all of them?
"""

# %%
explorers.plane_curve()

# %% [markdown]
r"""
**Try this**

1. Nudge the point as far as it goes. Watch the two small panels, and the table.
2. Reset, and set $M = 3$. Then choose the spiral, and raise $M$ until the fit follows it.
3. With the loop and $\sigma = 0.25$, compare $M = 7$ with $M = 14$ over a few samples.

<details><summary>Answers</summary>

1. A column. The fit to $t_1$ bulges, while the fit to $t_2$ and its weights do not stir. So in the plane every point of
   the curve moves sideways, and never up or down.
2. Three basis functions cannot draw the loop. The spiral turns twice, so each coordinate makes two waves, and it takes
   seven. A shared basis must be rich enough for the most demanding output.
3. The larger model usually strays further from the true curve. Overfitting looks just as it did with one output.

</details>
"""

# %% [markdown]
r"""
## Correlated noise

Isotropic noise is a strong assumption. If the pen's table is jolted along a diagonal, the two errors rise and fall
together. So allow any positive definite covariance $\boldsymbol{\Sigma}$ in place of $\beta^{-1}\mathbf{I}$. With the
residuals $\mathbf{r}_n = \mathbf{t}_n - \mathbf{W}^\top \boldsymbol{\phi}(\mathbf{x}_n)$,

$$\ln p(\mathbf{T} \mid \mathbf{X}, \mathbf{W}, \boldsymbol{\Sigma})
= -\frac{N}{2} \ln \det (2\pi \boldsymbol{\Sigma}) -
\frac{1}{2} \sum_{n=1}^{N} \mathbf{r}_n^\top \boldsymbol{\Sigma}^{-1} \mathbf{r}_n .$$

Now there are cross terms, which multiply one output's residual by another's. The sum no longer splits by columns.

The next picture maximises this afresh for whatever correlation $\rho$ you assume, taking no short cut. Both outputs have
noise of standard deviation 0.2, and the true correlation starts at 0.8.

**Predict.** Assume $\rho = -0.8$, with quite the wrong sign. What happens to the likelihood? And to the fitted curve?
"""

# %%
explorers.correlated_noise()

# %% [markdown]
r"""
**Try this**

1. Sweep the assumed $\rho$ from one end to the other. What moves, and what does not?
2. Change the true correlation. Where is the peak of the likelihood?

<details><summary>Answers</summary>

1. The ellipses swing round, and the log likelihood falls from 47 at $\rho = 0.8$ to $-76$ at $\rho = -0.8$. The curve,
   the residuals and every digit of $\mathbf{W}$ stay where they were.
2. Near the true correlation, where the ellipses lie along the cloud of residuals. The data have plenty to say about
   $\boldsymbol{\Sigma}$. It is just that $\boldsymbol{\Sigma}$ has nothing to say about $\mathbf{W}$. (The weights do move this
   time, but only because you have changed the data.)

</details>
"""

# %% [markdown]
r"""
## Why the covariance drops out

This is the starred claim. A small change $\delta\mathbf{W}$ changes $\mathbf{r}_n$ by
$-\delta\mathbf{W}^\top \boldsymbol{\phi}(\mathbf{x}_n)$, and so changes the log likelihood by
$\sum_n \boldsymbol{\phi}(\mathbf{x}_n)^\top \delta\mathbf{W} \, \boldsymbol{\Sigma}^{-1} \mathbf{r}_n$. Reading off the
coefficient of each entry of $\delta\mathbf{W}$,

$$\nabla_{\mathbf{W}} \ln p = \sum_{n=1}^{N} \boldsymbol{\phi}(\mathbf{x}_n) \, \mathbf{r}_n^\top \boldsymbol{\Sigma}^{-1}
= \boldsymbol{\Phi}^\top (\mathbf{T} - \boldsymbol{\Phi}\mathbf{W}) \, \boldsymbol{\Sigma}^{-1} .$$

The log likelihood is a concave quadratic in $\mathbf{W}$, so it is greatest where this vanishes. Set it to zero and
multiply on the right by $\boldsymbol{\Sigma}$:

$$\boldsymbol{\Phi}^\top (\mathbf{T} - \boldsymbol{\Phi}\mathbf{W}) = \mathbf{0} .$$

These are the normal equations, and their solution is (39). The covariance has gone. ∎

In the language of [lesson 5](05_geometry.ipynb): $\boldsymbol{\Sigma}^{-1}$ only mixes the columns of residuals. If each
is perpendicular to the subspace $\mathcal{S}$, so is any mixture.
"""

# %% [markdown]
r"""
Let us check with a method that knows nothing of the proof. We hand the log likelihood to a general-purpose optimiser,
under three very different covariances, and let it climb from $\mathbf{W} = \mathbf{0}$.
"""

# %%
from scipy.optimize import minimize


def log_likelihood(W, Sigma):
    R = T - Phi @ W.reshape(7, 2)                   # row n is the residual r_n
    squares = np.sum(R @ np.linalg.inv(Sigma) * R)
    return -len(T) / 2 * np.log(np.linalg.det(2 * np.pi * Sigma)) - squares / 2

for Sigma in np.array([[[1, 0], [0, 1]], [[1, 0.9], [0.9, 1]], [[9, -1], [-1, 0.2]]]) / 100:
    top = minimize(lambda W, S: -log_likelihood(W, S), np.zeros(14), (Sigma,), jac="3-point")
    same = np.allclose(top.x, W.ravel(), atol=1e-4)
    print(f"greatest log likelihood {-top.fun:6.1f}   at the W of (39): {same}")

# %% [markdown]
r"""
## What the covariance is good for

So we may fit first and ask about the noise afterwards. The most likely covariance is that of the residuals, just as
$1/\beta_\text{ML}$ was their mean square:

$$\boldsymbol{\Sigma}_\text{ML} = \frac{1}{N} \sum_{n=1}^{N} \mathbf{r}_n \mathbf{r}_n^\top .$$

It does not move the prediction, but it shapes the *uncertainty* around it: a tilted ellipse in place of a circle. It
tells us which pairs of errors are plausible, and how much a measurement of one output would reveal about the other.
"""

# %% [markdown] tags=["skip"]
r"""
<details><summary>Derivation</summary>

Call that average $\mathbf{C}$, and suppose it is invertible, which needs $N \ge M + K$ points when the columns of
$\boldsymbol{\Phi}$ are independent. Since
$\sum_n \mathbf{r}_n^\top \boldsymbol{\Sigma}^{-1} \mathbf{r}_n = N \operatorname{tr} (\boldsymbol{\Sigma}^{-1} \mathbf{C})$,

$$\ln p = \frac{N}{2} \Bigl( \ln \det (\boldsymbol{\Sigma}^{-1} \mathbf{C}) -
\operatorname{tr} (\boldsymbol{\Sigma}^{-1} \mathbf{C}) \Bigr) + \text{const}
= \frac{N}{2} \sum_{k=1}^{K} (\ln a_k - a_k) + \text{const} ,$$

where the $a_k > 0$ are the eigenvalues of $\boldsymbol{\Sigma}^{-1/2} \mathbf{C} \boldsymbol{\Sigma}^{-1/2}$. Each
$\ln a - a$ is greatest at $a = 1$, and a symmetric matrix whose eigenvalues are all 1 is the identity. So
$\boldsymbol{\Sigma} = \mathbf{C}$. ∎

Like the variance in (27), this estimate is low on average, by the factor $(N - M)/N$ if the model contains the truth.

</details>
"""

# %% [markdown]
r"""
## Where it stops being true

The proof worked because one $\boldsymbol{\Sigma}^{-1}$ stood at the right of the *whole* gradient. It fails if

- **the covariance varies** from point to point, so that $\boldsymbol{\Sigma}_n^{-1}$ is trapped inside the sum;
- **some targets are missing**, so that the outputs no longer share the rows of $\boldsymbol{\Phi}$;
- **the weights have a prior** such as that of lesson 6, which adds $-\alpha\mathbf{W}$ with no $\boldsymbol{\Sigma}^{-1}$ on it;
- **the outputs have different bases**, so that each residual is perpendicular to a different subspace.

Try the last. In our wave, $t_1$ is really a straight line in $x$, so let us give it just the basis $1, x$, and leave the
bumps to $t_2$. Any wiggle left in $t_1$ must then be noise.

**Predict.** If the two noises are correlated, could that knowledge help the fit to $t_2$?
"""

# %%
explorers.correlated_noise(bases="different")

# %% [markdown]
r"""
**Try this**

1. Sweep the assumed $\rho$ again. When do the two fits agree?
2. Step through the samples with $\rho = 0.8$, the truth. Which fit follows the true curve better? And with $\rho = -0.8$?

<details><summary>Answers</summary>

1. Only at $\rho = 0$. Elsewhere the weights move with $\rho$, above all those for $t_2$.
2. The joint fit, about nine times in ten. It reads the noise off $t_1$ and subtracts the matching part from $t_2$. Over
   many samples, its RMS distance from the true $t_2$ falls from 0.08 to 0.06. With the wrong sign it adds noise instead,
   and the distance rises to 0.12: now a wrong $\boldsymbol{\Sigma}$ does harm.

</details>

Economists know this as *seemingly unrelated regressions*, after Arnold Zellner (1962).
"""

# %% [markdown]
r"""
## Real data: a fitness club

A. C. Linnerud, of North Carolina State University, recorded how many chin-ups, sit-ups and jumps twenty middle-aged men
could do, along with their weight, waist and pulse. The data come with scikit-learn, which takes them from Tenenhaus,
*La régression PLS* (1998). We standardise the three exercises, and predict the three measurements.
"""

# %%
import pandas as pd
from sklearn.datasets import load_linnerud

X, T = load_linnerud(return_X_y=True)
Phi = basis.linear((X - X.mean(axis=0)) / X.std(axis=0))
W = solvers.least_squares(Phi, T)

inputs, outputs = ["bias", "chin-ups", "sit-ups", "jumps"], ["weight", "waist", "pulse"]
print(pd.DataFrame(W, inputs, outputs).round(1))

# %% [markdown]
r"""
The first row is the average man. One standard deviation more sit-ups goes with 13 pounds less weight and 2.5 inches less
waist, other things equal. And jumping, it seems, goes with being *heavier*. Before we tell the newspapers, let us refit
twenty times, with a different man missing each time.
"""

# %%
refits = [solvers.least_squares(np.delete(Phi, n, 0), np.delete(T, n, 0)) for n in range(20)]
jumps = np.array(refits)[:, 3, 0]
print(f"pounds per standard deviation of jumps: from {jumps.min():.1f} to {jumps.max():.1f}")

correlation = np.corrcoef((T - Phi @ W).T)
print(f"the residuals of weight and waist have a correlation of {correlation[0, 1]:.2f}")

# %% [markdown] tags=["continues"]
r"""
One man can all but erase the effect, and another more than triple it. And the noise is far from isotropic, though we now know that modelling it would not
change $\mathbf{W}$. The honest test is to leave each man out in turn, and predict him from the other nineteen.

**Predict.** For how many of the three outputs will the model beat simply guessing the mean?
"""

# %%
explorers.fitness_club()

# %% [markdown]
r"""
**Try this**

1. Compare the two errors over each panel. Then untick the box, so that each man helps to predict himself.
2. Tick it again, and raise the ridge penalty, which leaves the bias free. Is one $\lambda$ best for all three outputs?

<details><summary>Answers</summary>

1. On men it has not seen, least squares beats the mean only for the waist, and barely: 3.13 against 3.29. For weight and
   pulse it is *worse* than guessing. On its own training data it wins all three, as it must.
2. No. The waist does best near $\ln \lambda = 1.5$, with 2.68, and weight near 3. For pulse no setting beats the mean.
   Ridge fits each column separately, so each may have a $\lambda$ of its own. But we chose these by looking at the very errors we
   quote, so even these small gains are flattered.

</details>

Twenty men suggest that exercise says something about the waist. They cannot tell us much more, and nothing about cause.
Three outputs are not three times the evidence: each column of $\mathbf{W}$ still rests on twenty numbers.
"""

# %% [markdown]
r"""
## Summary

- With a shared basis, $K$ outputs need a **matrix of weights** (36), with one column for each.
- Maximum likelihood (38) **decouples** into $K$ least-squares problems (40), all solved by one $\boldsymbol{\Phi}^\dagger$.
- **Correlated noise** changes the likelihood and the shape of the uncertainty, and leaves $\mathbf{W}_\text{ML}$ alone.
- That needs the same basis, the same points and the same $\boldsymbol{\Sigma}$ throughout, and no penalty. Otherwise
  one output can inform another.

**Practise:** [exercises for this lesson](exercises/08_multiple_outputs.ipynb).
**Next:** why settle for one set of weights? [9 · Bayesian prediction](09_bayesian_prediction.ipynb).
"""
