# %% [markdown]
r"""
# 3 · Basis functions

Polynomials were easy to fit because they are linear in their weights. Nothing in that depended on the powers of $x$.
So what else could we build a curve from, and does the choice matter?

**By the end you will be able to**

- write a model as a weighted sum of basis functions, and build its design matrix;
- use powers, Gaussians, sigmoids and tanh, and say what their centres and widths do;
- tell a weight from a hyperparameter, and a local fit from a global one;
- shape a Gaussian basis function of several inputs with its covariance.

**Time:** about 55 minutes. **Slides:** Corona's equations 8 to 13, and Bekkers' lecture 3.1.
"""

# %% tags=["skip"]
import numpy as np

from lecture_lib import basis, data, explorers, solvers

# %% [markdown]
r"""
## Linear regression

Let each input be a vector $\mathbf{x} = (x_1, \dots, x_D)^\top$: a flat's floor area, its age, its distance from
the station. The simplest model gives each component a weight, and adds a constant:

$$y(\mathbf{x}, \mathbf{w}) = w_0 + w_1 x_1 + \dots + w_D x_D . \tag{8}$$

This is **linear regression**, and it is linear twice over.

- It is linear in the *weights*. That is a gift, since it makes the error a bowl.
- It is linear in the *inputs*. That is a handicap, since it can draw only a line, a plane or a hyperplane.

Can we keep the gift and lose the handicap?
"""

# %% [markdown]
r"""
## Bend the input instead

No straight line fits the points on the left. On the right are the *same targets*, plotted against a **feature** of the
input, $\phi(x) = \sin(2\pi x)$. Now a straight line is just the thing.

We cheated, of course: we knew which feature to use. When we do not, we offer the model many, and let the weights
decide how much of each to take.
"""

# %% tags=["continues"]
explorers.straightened()

# %% [markdown]
r"""
## The linear basis function model

Choose $M - 1$ fixed functions $\phi_j$, the **basis functions**, each turning an input into one number. Then do linear
regression on those numbers:

$$y(\mathbf{x}, \mathbf{w}) = w_0 + \sum_{j=1}^{M-1} w_j \phi_j(\mathbf{x}) . \tag{9}$$

The weight $w_0$ lifts the whole curve, and is called the **bias** (no relation to the bias of an estimate). Give it a
basis function of its own, $\phi_0(\mathbf{x}) = 1$, and the model becomes a dot product:

$$y(\mathbf{x}, \mathbf{w}) = \sum_{j=0}^{M-1} w_j \phi_j(\mathbf{x}) = \mathbf{w}^\top \boldsymbol{\phi}(\mathbf{x}) . \tag{10}$$

Here $\mathbf{w} = (w_0, \dots, w_{M-1})^\top$ and $\boldsymbol{\phi} = (\phi_0, \dots, \phi_{M-1})^\top$. However much
the $\phi_j$ bend, this is still a *linear model*: the name refers to $\mathbf{w}$ alone.

**Take care: $M$ has changed its meaning.** It was the order of a polynomial. In this lesson it counts the
**parameters**, $w_0$ included, so a cubic has $M = 4$.
"""

# %% [markdown]
r"""
## The identity basis

Two old friends are special cases. First, let each basis function pick out one component of the input,
$\phi_j(\mathbf{x}) = x_j$. This is the **identity** or **projection** basis, and it gives back equation 8, with
$M = D + 1$:

$$\boldsymbol{\phi}(\mathbf{x}) = (1, x_1, \dots, x_D)^\top .$$

To fit any model we need $\boldsymbol{\phi}$ at every training input. Stack these as rows, and we have the
$N \times M$ **design matrix** $\boldsymbol{\Phi}$, with entries $\Phi_{nj} = \phi_j(\mathbf{x}_n)$. Here it is for
three flats, each with an area and an age.
"""

# %%
flats = [[54, 12], [80, 35], [33, 2]]
basis.linear(flats)

# %% [markdown] tags=["skip"]
r"""
> **With the slides open?** Bekkers labels this basis $M = D$, which leaves the bias uncounted; with it there are
> $D + 1$ parameters. His extended input $\tilde{\mathbf{x}}$ is our $\boldsymbol{\phi}(\mathbf{x})$, and must start with
> a 1 if $\tilde{\mathbf{w}}^\top \tilde{\mathbf{x}}$ is to include $w_0$. Likewise, when Corona recalls the polynomial
> after equation 10, his $M$ is for a moment the order again.
"""

# %% [markdown]
r"""
## Powers

Second, take a single input and let $\phi_j(x) = x^j$. That is the polynomial of
[lesson 1](01_curve_fitting.ipynb), of order $M - 1$.

Powers are **global**: $x^j$ is zero only at the origin, so changing its weight moves the curve everywhere else. On
$[0, 1]$ the high powers also look very much alike, which is why their weights had to be so large.

Here is the design matrix of a cubic, at four inputs.
"""

# %%
basis.polynomial([0.0, 0.5, 1.0, 2.0], order=3)

# %% [markdown]
r"""
## Gaussian basis functions

A **local** function looks after its own stretch of the axis. The classic choice is a bump:

$$\phi_j(x) = \exp\left( -\frac{(x - \mu_j)^2}{2 s^2} \right) . \tag{11}$$

Its **centre** $\mu_j$ says where it stands, and its **width** $s$ how far it reaches. It has height 1 at the centre,
0.61 at a distance $s$, and 0.01 at $3s$.

It has the Gaussian's shape, but it is not a probability, and need not integrate to 1. Any constant in front would
simply be absorbed by $w_j$.
"""

# %%
x, t = data.sinusoid(25, noise=0.2, seed=1)
mu, s = np.linspace(0, 1, 7), 0.1

bumps = np.exp(-(x[:, None] - mu) ** 2 / (2 * s**2))    # a row per input, a column per centre
Phi = np.column_stack([np.ones(len(x)), bumps])

print(Phi.shape, np.allclose(Phi, basis.gaussian(x, mu, s)))

# %% [markdown]
r"""
## Sigmoid basis functions

Or use a smooth step, which switches on as $x$ passes $\mu_j$:

$$\phi_j(x) = \sigma\left( \frac{x - \mu_j}{s} \right) , \tag{12}$$

where $\sigma$ is now the **logistic sigmoid**, and not the noise level:

$$\sigma(a) = \frac{1}{1 + \exp(-a)} . \tag{13}$$

The step climbs from 0 to 1 and is half-way up at its centre. The smaller $s$ is, the steeper the climb.
"""

# %%
def sigma(a):
    return 1 / (1 + np.exp(-a))

steps = sigma((x[:, None] - mu) / s)
print(np.allclose(steps, basis.sigmoid(x, mu, s)[:, 1:]))

# %% [markdown]
r"""
## Three families, side by side

Below are the three families, each above its least-squares fit to the same 25 points. The centres are spread evenly
over $[0, 1]$, and all share one width. (Nothing forbids a width $s_j$ for each, and the library accepts that too.)

**Predict.** Powers, bumps and steps look nothing alike. Will their fits? And which will suffer more when $s$ is tiny,
the bumps or the steps?
"""

# %%
explorers.basis_families()

# %% [markdown]
r"""
**Try this**

1. Compare the three fits at the starting values. Then shrink $s$ to 0.02.
2. Widen $s$ to 0.4. Can such broad, similar functions still follow the wave?
3. Reset, and lower $M$ to 4. What goes wrong for the Gaussians?

<details><summary>Answers</summary>

1. At first they are nearly the same curve. With a tiny $s$ the Gaussian fit is a row of spikes: between centres every
   bump is almost 0, so the curve falls back to $w_0$. The sigmoids make a staircase, which stays much nearer the data,
   because a step holds its level.
2. They can, and the fits again look like the polynomial's. The price is hidden in the weights, as the next picture shows.
3. Their three centres are at 0, ½ and 1, just where the sine is zero, and no bump reaches its crest or trough. Weights
   cannot move a bump, so we need more bumps. From $M = 5$ up, a width equal to the gap between centres works well.

</details>
"""

# %% [markdown]
r"""
In code, the family changes one word. The solver sees only $\boldsymbol{\Phi}$, and never learns where it came from. So
the theory in the coming lessons holds for every basis at once.
"""

# %%
for family in ("polynomial", "gaussian", "sigmoid"):
    Phi = basis.design(family, x, M=8, s=0.1)
    w = solvers.least_squares(Phi, t)
    print(f"{family:>10}: training RMS error {solvers.rms_error(Phi, t, w):.2f}")

# %% [markdown]
r"""
## A fit is a sum of parts

Let us take one fit apart. Equation 10 says: scale each basis function by its weight, then add them up. At the
training inputs, that is a single matrix product:

$$\mathsf{y} = \boldsymbol{\Phi}\mathbf{w}, \qquad y_n = \sum_{j=0}^{M-1} \Phi_{nj} w_j .$$

There are two ways to read $\boldsymbol{\Phi}$, and we shall need both.

- **Row** $n$ is $\boldsymbol{\phi}(x_n)^\top$: every basis function, at one input.
- **Column** $j$ is $\boldsymbol{\varphi}_j$: one basis function, at every input.

The next picture returns to the lecture's ten points. Its black dots are the terms $\Phi_{nj} w_j$ of the outlined row.

**Predict.** Paint the large entries of $\boldsymbol{\Phi}$ dark, with the inputs in order. What pattern will Gaussians
make? And sigmoids?
"""

# %%
explorers.weighted_sum()

# %% [markdown]
r"""
**Try this**

1. Slide the row $n$ from 1 to 10. How many bumps have a real say at any one input?
2. Switch to sigmoids, then to the polynomial, and look at $\boldsymbol{\Phi}$.
3. With Gaussians, raise $M$ to 9 and then $s$ to 0.4. Watch the columns, and the weights.

<details><summary>Answers</summary>

1. One or two. Beside the solid column of $\phi_0$, the Gaussians make a diagonal band, and everything off it is
   nearly zero.
2. Sigmoids make a triangle, since a step that has switched on stays on. The powers all darken together towards
   $x = 1$.
3. Neighbouring columns become near copies, and the weights pass 100,000. The fit is now a small difference between
   huge terms. So giant weights are no vice of polynomials in particular: they come from columns that look alike.

</details>
"""

# %% [markdown]
r"""
## Tanh and the sigmoid

The hyperbolic tangent is another smooth step, from $-1$ to $1$. It is the sigmoid in disguise:

$$\tanh a = \frac{e^a - e^{-a}}{e^a + e^{-a}} = \frac{1 - e^{-2a}}{1 + e^{-2a}} = \frac{2}{1 + e^{-2a}} - 1 = 2\sigma(2a) - 1 .$$
"""

# %% tags=["continues"]
explorers.sigmoid_and_tanh()

# %% [markdown]
r"""
So a tanh model of width $s$, with weights $u_j$, can be rewritten as a sigmoid model of width $s/2$:

$$u_0 + \sum_{j=1}^{M-1} u_j \tanh\left( \frac{x - \mu_j}{s} \right)
= \underbrace{u_0 - \sum_{j=1}^{M-1} u_j}_{w_0} + \sum_{j=1}^{M-1} \underbrace{2 u_j}_{w_j} \, \sigma\left( \frac{x - \mu_j}{s/2} \right) .$$

The two can draw exactly the same curves, so least squares finds the same fit, with different weights. (Once
[lesson 6](06_regularisation.ipynb) puts a price on the weights, the two fits will part.)
"""

# %%
Phi_tanh, Phi_sigmoid = basis.tanh(x, mu, s), basis.sigmoid(x, mu, s / 2)
u = solvers.least_squares(Phi_tanh, t)
w = solvers.least_squares(Phi_sigmoid, t)

print("the same fit:", np.allclose(Phi_tanh @ u, Phi_sigmoid @ w))
print("the weights as promised:", np.allclose(w, [u[0] - u[1:].sum(), *(2 * u[1:])]))

# %% [markdown] tags=["skip"]
r"""
> **With the slides open?** Our copy of Bekkers' slides defines the sigmoid as $1/(1 + e^{-2x})$. That is $\sigma(2x)$,
> the middle panel above. The logistic sigmoid is equation 13, with no 2.
"""

# %% [markdown]
r"""
## Global and local bases

Suppose one measurement is wrong. We would like the damage to stay near it. Does it?

The next picture shifts one target and refits. Its lower row shows the change in each curve as a share of the shift,
and reports the largest change *far away*, meaning 0.4 or more from the moved point.

Those lower curves belong to the basis and the inputs alone. The least-squares fit is linear in the targets, so the
change is in proportion to the shift, whatever the other targets may be.

**Predict.** A power is felt everywhere, a Gaussian only near its centre, and a sigmoid everywhere to its right. Rank
the three by how far the damage spreads.
"""

# %%
explorers.move_one_point()

# %% [markdown]
r"""
**Try this**

1. Read the three scores at the start. Did the sigmoids come where you ranked them?
2. Widen $s$ to 0.2. Are the Gaussians still local?
3. Reset, and take $n$ through all the points. Do the Gaussians always beat the powers?

<details><summary>Answers</summary>

1. Powers 18%, Gaussians 3%, sigmoids 2%. One step up and the next step down make a bump, so sigmoids can make a local
   repair. What counts is the curves that a basis can *build*, more than the look of each piece.
2. No: 19%, as bad as the powers. Wide bumps overlap, so each correction needs another beside it, and the ripple travels.
3. No. At a typical point (the median) the scores are 15%, 4% and 2%. But at $n = 2$ the Gaussians score 32%, and the
   powers only 8%.

</details>
"""

# %% [markdown]
r"""
How can narrow bumps carry a disturbance right across the plot? They have a global partner, $\phi_0 = 1$. To reach a
point near the end, the fit moves $w_0$. The bumps must then cancel that change everywhere else, and they leave a
ripple. Take away the constant column and the leak all but stops.

So local basis functions *allow* a local fit, but do not promise one. Least squares chooses all the weights together.
"""

# %%
grid = np.linspace(0, 1, 301)
far = np.abs(grid - x[1]) >= 0.4
shift = np.eye(len(x))[1]                       # move the second target up by 1
Phi, Phi_grid = basis.design("gaussian", x, 14, 0.05), basis.design("gaussian", grid, 14, 0.05)

for name, first in (("with φ₀", 0), ("without", 1)):
    change = Phi_grid[:, first:] @ solvers.least_squares(Phi[:, first:], shift)
    print(f"{name}: up to {np.abs(change[far]).max():.0%} far away")

# %% [markdown]
r"""
## Gaussians with a full covariance

With $D$ inputs, a bump has a centre $\boldsymbol{\mu}_j$ and a *shape*, which is set by a symmetric, positive
definite $D \times D$ matrix $\boldsymbol{\Sigma}_j$:

$$\phi_j(\mathbf{x}) = \exp\left( -\tfrac{1}{2} (\mathbf{x} - \boldsymbol{\mu}_j)^\top \boldsymbol{\Sigma}_j^{-1} (\mathbf{x} - \boldsymbol{\mu}_j) \right) .$$

For $D = 1$ and $\Sigma = s^2$ this is equation 11. In two dimensions the contours are ellipses, and every shape is two
widths and a rotation $\mathbf{R}$:

$$\boldsymbol{\Sigma} = \mathbf{R} \begin{pmatrix} s_1^2 & 0 \\ 0 & s_2^2 \end{pmatrix} \mathbf{R}^\top ,
\qquad \mathbf{R} = \begin{pmatrix} \cos\theta & -\sin\theta \\ \sin\theta & \cos\theta \end{pmatrix} .$$

The bump has width $s_1$ in the direction $\theta$, and $s_2$ at right angles to it. Equal widths make it round. A
diagonal $\boldsymbol{\Sigma}$ can stretch it along an axis, but only the off-diagonal entry can make it slant.
"""

# %% [markdown] tags=["skip"]
r"""
<details><summary>Why the contours are ellipses</summary>

A symmetric matrix has perpendicular eigenvectors, which we take as the columns of $\mathbf{R}$. If it is positive
definite its eigenvalues are positive, so we may call them $s_1^2$ and $s_2^2$. That is the factorisation above.

Since $\mathbf{R}^{-1} = \mathbf{R}^\top$, the inverse is
$\boldsymbol{\Sigma}^{-1} = \mathbf{R} \, \mathrm{diag}(s_1^{-2}, s_2^{-2}) \, \mathbf{R}^\top$. Now measure position
from the centre along the turned axes, $\mathbf{z} = \mathbf{R}^\top (\mathbf{x} - \boldsymbol{\mu})$. Then

$$\phi(\mathbf{x}) = \exp\left( -\frac{z_1^2}{2 s_1^2} \right) \exp\left( -\frac{z_2^2}{2 s_2^2} \right) ,$$

a product of two ordinary bumps. It is constant wherever $z_1^2/s_1^2 + z_2^2/s_2^2$ is, and that is an ellipse with
its axes along the columns of $\mathbf{R}$.

</details>
"""

# %% [markdown]
r"""
Here is one such bump in numpy. A step of $s_1$ along it and a step of $s_2$ across it should both bring us down to
0.61, as in one dimension.

In the picture that follows, 25 copies of this bump and the bias ($M = 26$) try to fit a surface like a ploughed field,
seen from above. The score is the RMS distance of the fit from the true surface.

**Predict.** Should the bumps lie along the furrows or across them? Could round bumps of the right size do as well?
"""

# %%
theta, s1, s2 = np.radians(30), 0.5, 0.08
R = np.array([[np.cos(theta), -np.sin(theta)], [np.sin(theta), np.cos(theta)]])
Sigma = R @ np.diag([s1**2, s2**2]) @ R.T

X = np.array([s1 * R[:, 0], s2 * R[:, 1]])      # two inputs, with the centre at the origin
by_hand = [np.exp(-0.5 * d @ np.linalg.solve(Sigma, d)) for d in X]
print(np.round(by_hand, 2), basis.multivariate_gaussian(X, [[0, 0]], Sigma)[:, 1].round(2))

# %%
explorers.gaussian_surface()

# %% [markdown]
r"""
**Try this**

1. Turn the bumps from 30° to 120°. Then try 0°, where $\boldsymbol{\Sigma}$ is diagonal.
2. Make the widths equal, and look for the best round bump.
3. Our centres form a grid, five to a side. How many would such a grid need for ten inputs?

<details><summary>Answers</summary>

1. Along the furrows the fit is off by 0.08. Across them it is off by 0.75, worse than the flat surface $y = 0$, since
   each bump covers crests and troughs alike. At 0° it is off by 0.46: the slant matters.
2. None gets below about 0.37. A long bump shares its evidence along a furrow, where the surface is level, and keeps
   its detail across it. A round one must choose between the two.
3. $5^{10}$, nearly ten million. This is the **curse of dimensionality**, and the chief limit of fixed basis
   functions. With many inputs, we put centres only where there are data, or learn them.

</details>
"""

# %% [markdown]
r"""
## Hyperparameters and weights

The numbers that shape a basis ($M$, the centres, the widths, $\boldsymbol{\Sigma}$) are **hyperparameters**. We fix
these first, and they make $\boldsymbol{\Phi}$. Only then does least squares find the **weights**.

Why not fit them all together? Because the model is not linear in a centre or a width, so the error is no longer a
bowl. Slide a single bump along our data, refitting the weights as it goes, and there are two separate valleys.

A neural network does learn its centres and widths, and pays with a search that may end in a poor valley. We shall
keep our algebra, and choose hyperparameters by how well they predict new data, in
[lesson 10](10_choosing_complexity.ipynb).
"""

# %%
for centre in (0, 0.25, 0.5, 0.75, 1):
    Phi = basis.gaussian(x, [centre], s=0.1)
    error = solvers.sum_of_squares(Phi, t, solvers.least_squares(Phi, t))
    print(f"centre {centre:.2f}:  E = {error:.1f}  {'#' * round(5 * error)}")

# %% [markdown]
r"""
## Summary

- A **linear basis function model** (10) is a weighted sum of $M$ fixed functions, with $\phi_0 = 1$ for the bias. It
  may bend in $\mathbf{x}$, but it is linear in $\mathbf{w}$.
- The basis reaches the solver only through the **design matrix**, $\Phi_{nj} = \phi_j(\mathbf{x}_n)$.
- The identity basis gives linear regression (8), and powers give polynomials. **Gaussians** (11) are bumps and
  **sigmoids** (12) are steps. Tanh of width $s$ draws the same curves as sigmoids of width $s/2$.
- Bumps that are too narrow leave gaps. Wide ones look alike, need huge weights, and are no longer local.
- With several inputs, $\boldsymbol{\Sigma}$ stretches and turns a bump.
- **Weights** come from algebra. **Hyperparameters** are ours to choose.

**Practise:** [exercises for this lesson](exercises/03_basis_functions.ipynb).
**Next:** how does the solver find the weights? [4 · Least squares](04_least_squares.ipynb).
"""
