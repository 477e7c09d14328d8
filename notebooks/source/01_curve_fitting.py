# %% [markdown]
r"""
# 1 · Curve fitting

Here are ten noisy measurements. What would an eleventh be? We shall answer with a polynomial, and find that the
polynomial which fits the ten best is the worst at predicting the next.

**By the end you will be able to**

- fit a polynomial by minimising the sum-of-squares error;
- tell overfitting from underfitting, using training and test error;
- read the signs of overfitting in a table of weights.

**Time:** about 35 minutes. **Slides:** Corona's equations 1 and 2, and his table of coefficients.
"""

# %% tags=["skip"]
import numpy as np

from lecture_lib import basis, data, explorers, solvers

# %% [markdown]
r"""
## Ten points

Our **training set** has $N = 10$ inputs $x_n$, evenly spaced on $[0, 1]$, and a **target** $t_n$ for each. The task
of **regression** is to predict the target at an input we have not seen.

These points were made by adding Gaussian noise, of standard deviation $\sigma = 0.3$, to $\sin(2\pi x)$. We draw that
curve to judge ourselves by, but no fit is ever told about it. Real data come without a dashed green line.
"""

# %% tags=["continues"]
explorers.ten_points()

# %% [markdown]
r"""
## A model

We need a family of curves to choose from. Take the polynomials of **order** $M$:

$$y(x, \mathbf{w}) = w_0 + w_1 x + w_2 x^2 + \dots + w_M x^M = \sum_{j=0}^{M} w_j x^j . \tag{1}$$

The $M + 1$ coefficients, or **weights**, make up the vector $\mathbf{w}$. Choose $\mathbf{w}$ and you have chosen a
curve.

Look at how the weights enter. The curve bends as much as it likes in $x$, but it is *linear in* $\mathbf{w}$: double
the weights and you double the curve. Everything in this course rests on that.
"""

# %%
def y(x, w):
    return sum(w_j * x**j for j, w_j in enumerate(w))

# %% [markdown]
r"""
## A score

Which curve is best? At each training point a curve misses by a vertical distance, the **residual**. Square the
residuals, so that misses above and below cannot cancel, and add them up:

$$E(\mathbf{w}) = \frac{1}{2} \sum_{n=1}^{N} \bigl( y(x_n, \mathbf{w}) - t_n \bigr)^2 . \tag{2}$$

This is the **sum-of-squares error**. It is zero only if the curve passes through every point. The half is there to
cancel the 2 that appears when we differentiate.
"""

# %%
x, t = data.lecture_points()

def E(w):
    return 0.5 * np.sum((y(x, w) - t) ** 2)

print(f"the flat line y = 0 scores {E([0]):.2f}")
print(f"the line y = 1 - 2x scores {E([1, -2]):.2f}")

# %% [markdown]
r"""
## Fit it by hand

Before the computer takes over, try it yourself. The sliders below are the four weights of a cubic, and your aim is
to bring $E(\mathbf{w})$ down to the dotted line. The right-hand panel zooms in as you get close.

**Predict.** Suppose you set each slider in turn to its best value, holding the others still. Will one pass over the
four be enough?
"""

# %%
explorers.fit_by_hand()

# %% [markdown]
r"""
**Try this**

1. Move $w_1$ until the dot is at the bottom of its parabola. Now nudge $w_2$. What happens to the parabola?
2. Move $w_0$, then $w_3$. Which part of the curve does each control?

<details><summary>Answers</summary>

1. It slides sideways, so $w_1$ is no longer at its best. On $[0, 1]$ the functions $x$, $x^2$ and $x^3$ look much
   alike, and each weight can undo most of what another did. One pass is not enough, and neither are ten.
2. $w_0$ lifts the whole curve. $w_3$ swings the right-hand end and hardly touches the left, where $x^3$ is tiny.

</details>
"""

# %% [markdown]
r"""
## Let algebra do it

The parabola is no accident. The curve is linear in $\mathbf{w}$, so $E$ is quadratic in $\mathbf{w}$: a bowl, with no
false bottoms. Setting its gradient to zero gives *linear* equations for the best weights $\mathbf{w}^\star$, which
[lesson 4](04_least_squares.ipynb) derives.

For now, put the powers of each $x_n$ in a row of a matrix $\boldsymbol{\Phi}$. Then $\boldsymbol{\Phi}\mathbf{w}$
lists the curve's values at all ten inputs, and numpy can find the $\mathbf{w}$ that brings them closest to the targets.
"""

# %%
Phi = x[:, None] ** np.arange(4)       # row n is 1, x_n, x_n², x_n³
w_star = np.linalg.lstsq(Phi, t)[0]

print("w* =", w_star.round(2), f"  E(w*) = {E(w_star):.2f}")

# %% [markdown]
r"""
From here on we use the course's own names for those two steps. `basis` turns inputs into $\boldsymbol{\Phi}$, and
`solvers` turns $\boldsymbol{\Phi}$ and the targets into weights. Nothing is hidden: put `??` after any function's name
to read it.
"""

# %%
solvers.least_squares(basis.polynomial(x, order=3), t).round(2)

# %% [markdown]
r"""
## Which order?

Least squares picks the weights, but we must pick $M$. Orders 0 and 1 are too stiff to follow the wave: they
**underfit**. Order 3 is close to the truth. Order 9 has ten weights for ten points, so it hits every one and scores
$E = 0$. Yet it is plainly the silliest curve of the four. It has learnt the noise: it **overfits**.
"""

# %% tags=["continues"]
explorers.four_orders()

# %% [markdown]
r"""
## Training error and test error

So $E$ cannot choose the order. Raising $M$ never makes the best $E$ worse, since the larger model can always set
its new weight to zero.

What we care about is the error on *new* points, so we draw a **test set** that plays no part in the fit. To compare
sets of different sizes we use the **root-mean-square error**, the size of a typical miss in the units of $t$:

$$E_\text{RMS} = \sqrt{2 E(\mathbf{w}^\star) / N} .$$
"""

# %%
x_test, t_test = data.sinusoid(1000, noise=0.3, seed=1000, spacing="random")

for order in (0, 1, 3, 9):
    w = solvers.least_squares(basis.polynomial(x, order), t)
    train = np.sqrt(np.mean((y(x, w) - t) ** 2))
    test = np.sqrt(np.mean((y(x_test, w) - t_test) ** 2))
    print(f"order {order}:  training {train:.2f}   test {test:.2f}")

# %% [markdown]
r"""
## Overfitting, live

Now you hold the controls: the order $M$, the number of points $N$ and the noise $\sigma$. The *sample* slider draws
fresh noise; with ten points, sample 0 is the lecture's own.

**Predict.** Order 9 is a disaster with ten points. Is it still a disaster with a hundred? And is it one with ten
points and no noise?
"""

# %%
explorers.overfitting()

# %% [markdown]
r"""
**Try this**

1. Step $M$ from 0 to 9. How low does the test error get, and why no lower?
2. Step through the samples at order 3, then at order 9. Which fit holds steadier?
3. At order 9, raise $N$ to 100. Then reset, and turn the noise down to 0.

<details><summary>Answers</summary>

1. It stays near 0.37 from order 3 to order 8. The test targets are noisy too, so even the true curve misses them by
   about $\sigma = 0.3$. A *training* error well below $\sigma$ is a warning: the fit is doing better than the truth.
2. Order 3 keeps its shape. Order 9 thrashes about, above all near the ends, because it follows each sample's noise.
3. Both cure it. With 100 points the test error is 0.32, and with no noise the fit lies on the sine. A model is never
   too flexible in itself, only too flexible for the amount and quality of the data.

</details>
"""

# %% [markdown]
r"""
## The coefficient table

Overfitting leaves a fingerprint in the weights. Here they are for the four fits, shaded darker for each extra digit.
"""

# %% tags=["continues"]
explorers.coefficient_table()

# %% [markdown]
r"""
The targets are all about 1 in size, yet the order-9 weights pass a *million*. See how their signs alternate. At
$x = 1$ the curve is simply the sum of the weights, so these giants must cancel to leave $0.26$.

Such a balance is delicate. Move one target by a hundredth, far less than the noise, and see what the weights do.
"""

# %%
nudged = t.copy()
nudged[4] += 0.01

for order in (3, 9):
    Phi = basis.polynomial(x, order)
    change = solvers.least_squares(Phi, nudged) - solvers.least_squares(Phi, t)
    print(f"order {order}: a weight moves by as much as {np.abs(change).max():,.2f}")

# %% [markdown] tags=["skip"]
r"""
Large weights are a warning rather than a proof. The powers of $x$ look so alike that order 9 uses weights in the
thousands even with a hundred points, when its curve is a good one. [Lesson 5](05_geometry.ipynb) shows why.

> **With the slides open?** Their third column is headed $M = 6$, but it has four weights: it is order 3. Six of their
> order-9 weights also differ from ours in the last digits. Our targets are rounded to six decimals, and you have just
> seen what order 9 does with a small change in a target.
"""

# %% [markdown]
r"""
## Summary

- A polynomial (1) is nonlinear in $x$ but **linear in its weights**, so the sum-of-squares error (2) is a bowl, and
  algebra finds the bottom.
- **Training error** never rises with the order. Only **test error** says how well a fit predicts.
- A model that is too flexible for its data **overfits**: it follows the noise, with huge weights that nearly cancel.
- More data is one cure. The table hints at another, which [lesson 6](06_regularisation.ipynb) takes up: make large
  weights costly.

**Practise:** [exercises for this lesson](exercises/01_curve_fitting.ipynb).
**Next:** why *square* the residuals? [2 · Noise and likelihood](02_noise_and_likelihood.ipynb).
"""
