# %% [markdown]
r"""
# 5 · The geometry of least squares

The normal equations came out of calculus. Is there a way to *see* that they are right? There is, but not in the plane
where we have been drawing. In the right space, a whole data set is one arrow, and its best fit is that arrow's shadow.

**By the end you will be able to**

- read $\boldsymbol{\Phi}$ by columns, and picture every possible fit as a subspace;
- prove that least squares is an orthogonal projection, and write down its matrix;
- say why nearly parallel columns give huge weights, and why the fit may not mind.

**Time:** about 45 minutes. **Slides:** Corona's "Geometry of least squares", and the claim that he stars.
"""

# %% tags=["skip"]
import numpy as np

from lecture_lib import basis, data, explorers, solvers

# %% [markdown]
r"""
## Rows and columns

Take an example small enough to draw: $N = 3$ points and a straight line, which has $M = 2$ parameters. The basis
functions are $\phi_0(x) = 1$ and $\phi_1(x) = x$, and the inputs are $x = -1, 1, 3$.

$$\boldsymbol{\Phi} = \begin{pmatrix} 1 & -1 \\ 1 & 1 \\ 1 & 3 \end{pmatrix}, \qquad \mathsf{t} = \begin{pmatrix} 0 \\ 4 \\ 2 \end{pmatrix} .$$

- A **row**, $\boldsymbol{\phi}(x_n)^\top$, is *every basis function at one point*. It has $M$ entries.
- A **column**, $\boldsymbol{\varphi}_j$, is *one basis function at every point*. It has $N$ entries, just as $\mathsf{t}$ has.

The two are told apart by a straight and a curly phi. So far we have thought in rows, predicting one point at a time.
Today we think in columns.
"""

# %% [markdown]
r"""
Collect the model's $N$ values $y(x_n, \mathbf{w})$ in a vector $\mathsf{y} = \boldsymbol{\Phi}\mathbf{w}$. Read by
rows, that is $N$ dot products. Read by columns, it is a recipe: so much of this column, plus so much of that.

$$\mathsf{y} = w_0 \boldsymbol{\varphi}_0 + w_1 \boldsymbol{\varphi}_1 + \dots + w_{M-1} \boldsymbol{\varphi}_{M-1} .$$
"""

# %%
x, t = np.array([-1, 1, 3]), np.array([0, 4, 2])
Phi = basis.polynomial(x, order=1)
w = np.array([2, 1])

print("by rows:   ", np.array([row @ w for row in Phi]))
print("by columns:", w[0] * Phi[:, 0] + w[1] * Phi[:, 1])

# %% [markdown]
r"""
## The subspace of possible fits

Now imagine a space with **one axis for each data point**. The first axis measures $t_1$, the second $t_2$, and so on.
All the targets together are a single vector $\mathsf{t}$ in it. So is each column, and so is $\mathsf{y}$.

As the weights vary, $\mathsf{y}$ sweeps out every combination of the columns. That set is the **subspace**
$\mathcal{S}$. For our two columns it is a plane through the origin, and each of its points is one straight line's
three values. With $M$ independent columns it has $M$ dimensions.

When $M \lt N$, the subspace is a thin slice of the space, and noisy targets will almost never lie in it. The error
measures by how much we miss:

$$E_D(\mathbf{w}) = \frac{1}{2} \sum_{n=1}^{N} \bigl( t_n - y(x_n, \mathbf{w}) \bigr)^2 = \frac{1}{2} \lVert \mathsf{t} - \mathsf{y} \rVert^2 .$$

So least squares asks a question in geometry: **which point of $\mathcal{S}$ is nearest to $\mathsf{t}$?**
"""

# %% [markdown] tags=["skip"]
r"""
> **With the slides open?** The figure there, which is Bishop's, calls its two columns $\boldsymbol{\varphi}_1$ and
> $\boldsymbol{\varphi}_2$. We count from zero, as the weights do, so they are our $\boldsymbol{\varphi}_0$ (all ones)
> and $\boldsymbol{\varphi}_1$. The slide also says that $\mathcal{S}$ has dimension $M$ whenever $M \lt N$. That needs
> the columns to be independent; we shall see below what happens when they are not.
"""

# %% [markdown]
r"""
## The shadow

The next picture shows one fit twice. On the right is the familiar plane, with three points and their best line. On
the left is the new space, tipped over so that $\mathcal{S}$ is the floor; the thin lines are its axes $t_1$, $t_2$ and
$t_3$. The floor goes on for ever, though we draw only a disc of it.

The dashed path is the recipe: go $w_0$ times along $\boldsymbol{\varphi}_0$, then $w_1$ times along
$\boldsymbol{\varphi}_1$, and you arrive at $\mathsf{y}$. The three grey residuals on the right are the three
coordinates of the one grey stroke on the left.

**Predict.** Lower the middle target until the three points lie on a line. Where will the arrow $\mathsf{t}$ be then?
And will the floor have moved?
"""

# %%
explorers.projection()

# %% [markdown]
r"""
**Try this**

1. Walk round with *turn*. Then set *tilt* to 0°, and to 90°. What does each view show?
2. Reset, and lower $t_2$ to 1, then to 0.
3. Reset, and set the targets to $(0.5, 3, 2.5)$. What has happened to the line?

<details><summary>Answers</summary>

1. At 0° the floor is edge on, and the residual stands square to it from every side. At 90° you look straight down the
   residual, and $\mathsf{t}$ hides $\mathsf{y}$: the fit is the shadow cast by a light overhead.
2. At $t_2 = 1$ the points are in line, so $\mathsf{t}$ lies in $\mathcal{S}$ and is its own shadow. At 0 it has gone
   through the floor. The floor never moves: the inputs and the basis fix $\mathcal{S}$, and the targets have no say.
3. Nothing. You moved $\mathsf{t}$ straight down towards the floor, so its shadow stayed put. Many data sets share one fit.

</details>
"""

# %% [markdown]
r"""
## Why the nearest point is the shadow

The picture suggests that the nearest point is at the foot of the perpendicular. Call that foot $\mathsf{y}^\star$, and
let us try to beat it. This time you choose the weights, and so steer $\mathsf{y}$ about the floor.

The bar is your squared distance from $\mathsf{t}$, in two parts. The dotted ring joins the points of $\mathcal{S}$ that
are exactly as far from $\mathsf{y}^\star$ as yours.

**Predict.** Two quite different lines have their $\mathsf{y}$ on the same ring. Which of them has the smaller error?
"""

# %%
explorers.nearest_point()

# %% [markdown]
r"""
**Try this**

1. Make the bar as short as you can. Which part of it will not go?
2. Compare $\mathbf{w} = (0.8, 1.0)$ with $\mathbf{w} = (2.2, 0.0)$.

<details><summary>Answers</summary>

1. At $\mathbf{w} = (1.5, 0.5)$ you are on $\mathsf{y}^\star$, and the orange part is gone. The blue 6 is the squared
   height of $\mathsf{t}$ above the floor. No weights can touch it; only a different $\mathcal{S}$ could.
2. One line is steep and the other flat, but they are on opposite sides of the same ring, and both score
   $E = 4.06$. In $\mathcal{S}$, the contours of the error are perfect circles about $\mathsf{y}^\star$.

</details>
"""

# %% [markdown]
r"""
## The proof

**Claim** (Corona's ⋆). The least-squares fit is the orthogonal projection of $\mathsf{t}$ onto $\mathcal{S}$.

*The residual is perpendicular to $\mathcal{S}$.* Put $\mathsf{y}^\star = \boldsymbol{\Phi}\mathbf{w}_\text{ML}$. The
normal equations of [lesson 4](04_least_squares.ipynb) say

$$\boldsymbol{\Phi}^\top (\mathsf{t} - \mathsf{y}^\star) = \mathbf{0}, \qquad \text{that is,} \qquad \boldsymbol{\varphi}_j^\top (\mathsf{t} - \mathsf{y}^\star) = 0 \ \text{ for every } j .$$

What is perpendicular, or *normal*, to every column is perpendicular to all their combinations. So $\mathsf{y}^\star$
lies in $\mathcal{S}$ and leaves a residual at right angles to it, which is what orthogonal projection means.

*Nothing else is as near.* For any $\mathsf{y}$ in $\mathcal{S}$, the step $\mathsf{y}^\star - \mathsf{y}$ is in
$\mathcal{S}$ too, so the cross term below vanishes and leaves Pythagoras' theorem:

$$\lVert \mathsf{t} - \mathsf{y} \rVert^2 = \lVert \mathsf{t} - \mathsf{y}^\star \rVert^2 + 2 \underbrace{(\mathsf{t} - \mathsf{y}^\star)^\top (\mathsf{y}^\star - \mathsf{y})}_{0} + \lVert \mathsf{y}^\star - \mathsf{y} \rVert^2 .$$

The last term is positive unless $\mathsf{y} = \mathsf{y}^\star$. ∎
"""

# %% [markdown]
r"""
Nothing in the proof needed three dimensions, or a straight line. Here is a check with the lecture's ten points and
five parameters: a five-dimensional floor in a ten-dimensional room.
"""

# %%
x10, t10 = data.lecture_points()
Phi10 = basis.design("gaussian", x10, M=5, s=0.2)
y_star = Phi10 @ solvers.least_squares(Phi10, t10)
residual = t10 - y_star

lengths = np.linalg.norm(Phi10, axis=0) * np.linalg.norm(residual)
print("angle to each column:", np.degrees(np.arccos(Phi10.T @ residual / lengths)).round(6))

y = Phi10 @ np.array([1, 0, 2, -1, 0])          # some other point of S: try your own
print(f"long side squared:    {np.sum((t10 - y) ** 2):.4f}")
print(f"the other two:        {np.sum(residual**2) + np.sum((y_star - y) ** 2):.4f}")

# %% [markdown]
r"""
## The projection matrix

Casting a shadow is a linear operation, so it has a matrix. Since $\mathbf{w}_\text{ML} = \boldsymbol{\Phi}^\dagger \mathsf{t}$,

$$\mathsf{y}^\star = \mathbf{P}\mathsf{t}, \qquad \mathbf{P} = \boldsymbol{\Phi}\boldsymbol{\Phi}^\dagger = \boldsymbol{\Phi} (\boldsymbol{\Phi}^\top \boldsymbol{\Phi})^{-1} \boldsymbol{\Phi}^\top .$$

Statisticians call $\mathbf{P}$ the *hat matrix*, and write it $\mathbf{H}$. It is $N \times N$, and it is built without
a look at the targets. For our three points it comes out in sixths.
"""

# %%
P = Phi @ np.linalg.solve(Phi.T @ Phi, Phi.T)

print((6 * P).round(6))
print("P t =", (P @ t).round(6), "  and from the library:", solvers.project(Phi, t).round(6))

# %% [markdown]
r"""
Three facts about $\mathbf{P}$ can be read off the picture.

- $\mathbf{P}^2 = \mathbf{P}$, because a shadow is its own shadow. And $\mathbf{P}^\top = \mathbf{P}$, which is what
  makes the light fall straight down rather than at a slant.
- It keeps the $M$ directions in $\mathcal{S}$ and wipes out the other $N - M$. Its eigenvalues are $M$ ones and
  $N - M$ zeros, so its trace is $M$.
- The residual is what is wiped out. Noise has variance $\sigma^2$ in each of $N$ directions, and only $N - M$ of them
  reach the residual. That is the factor $(N - M)/N$ of lesson 4.
"""

# %%
print("P² = P:", np.allclose(P @ P, P), "  symmetric:", np.allclose(P, P.T))
print(f"trace: {np.trace(P):.2f}")

# %% [markdown]
r"""
## When the columns turn parallel

The fit $\mathsf{y}$ is a *place*, and the weights are *directions for getting there*. The place depends only on
$\mathcal{S}$. The directions depend on which columns we use to span it.

Let us change the columns and keep the plane. Move the three inputs closer together, still evenly spaced, so that
they huddle round $x = 1$. The straight lines can reach the same triples of values as before, so $\mathcal{S}$ is the
same. But $\boldsymbol{\varphi}_1$, the column of inputs, now looks more and more like $\boldsymbol{\varphi}_0$, the
column of ones. The slider is the angle between them.

**Predict.** As the angle shrinks from 10° to 0.001°, does the fit to the three targets get worse, get better, or neither?
"""

# %%
explorers.parallel_columns()

# %% [markdown]
r"""
**Try this**

1. Start at 90° and close the angle. Watch $\mathsf{y}$, then the table.
2. At 0.001°, move $t_3$ by one notch. Then take it down to 0.
3. Reset, and close the angle all the way to 0°.

<details><summary>Answers</summary>

1. $\mathsf{y}$ stays at $(1, 2, 3)$. To get sideways with two columns that point almost the same way, you must go far
   out along one and far back along the other. A tenth of the angle needs ten times the weights, with opposite signs.
2. A change of 0.1 moves each weight by over 2,000. At $t_3 = 0$ the shadow happens to lie along
   $\boldsymbol{\varphi}_0$, and no detour is needed; but the least noise would undo that.
3. The columns are now equal, so $\mathcal{S}$ collapses to a line and $\mathsf{y}$ jumps to $(2, 2, 2)$. Any weights with
   $w_0 + w_1 = 2$ will get there, and you are shown the shortest.

</details>
"""

# %% [markdown]
r"""
## Dependent columns

Columns are **dependent** when one is a combination of the others, as must happen whenever $M \gt N$. The dimension of
$\mathcal{S}$ is then the **rank** of $\boldsymbol{\Phi}$, which is less than $M$, and
$\boldsymbol{\Phi}^\top \boldsymbol{\Phi}$ has no inverse.

Our proof never used that inverse. There is still exactly one nearest point, but now many recipes lead to it. The
pseudo-inverse $\boldsymbol{\Phi}^\dagger$, in its general form, picks the one with the smallest $\lVert \mathbf{w} \rVert$,
and so does our solver. Give it the column $x$ twice, and it shares that weight out equally.
"""

# %%
twice = np.column_stack([Phi, x])

for design in (Phi, twice):
    w = solvers.least_squares(design, t)
    print("rank", np.linalg.matrix_rank(design), "  y =", (design @ w).round(6), "  w =", w.round(6))

# %% [markdown]
r"""
## Why the powers of x need huge weights

[Lesson 1](01_curve_fitting.ipynb) left a puzzle: with a hundred points the order-9 curve is good, yet its weights
still run into thousands. We can now say exactly why.

Let $\mathbf{u}_j$ be the part of column $j$ that the other columns cannot imitate: its residual, after projecting it
onto them. Call its length $d_j$. It lies in $\mathcal{S}$, so it is perpendicular to $\mathsf{t} - \mathsf{y}^\star$; and it
is perpendicular to every column but its own. Hence

$$\mathbf{u}_j^\top \mathsf{t} = \mathbf{u}_j^\top \mathsf{y}^\star = w_j \, \mathbf{u}_j^\top \boldsymbol{\varphi}_j = w_j d_j^2, \qquad \text{so} \qquad w_j = \frac{\text{the component of } \mathsf{t} \text{ along } \mathbf{u}_j}{d_j} .$$

Noise gives $\mathsf{t}$ a component of about $\sigma$ along *any* direction. So from sample to sample,
**the weight $w_j$ has standard deviation $\sigma / d_j$**. A column that the others can nearly imitate has a tiny
$d_j$, and gets a huge weight.
"""

# %% [markdown]
r"""
On $[0, 1]$ the powers are superb mimics. With a hundred points, the column $x^6$ is within 0.0002° of the span of the
other nine, and noise of $\sigma = 0.3$ puts about 50,000 into its weight. More data is a slow cure, since $d_j$ grows only
as $\sqrt{N}$: a hundred times the points remove one digit.
"""

# %% tags=["continues"]
explorers.lookalike_powers()

# %% [markdown]
r"""
So the fault is in the columns, and $\mathcal{S}$ is innocent. To prove it, span the same subspace with perpendicular
columns of length 1, for which every $d_j = 1$. The QR factorisation finds such a set.
"""

# %%
x100, t100 = data.sinusoid(100)
powers = basis.polynomial(x100, order=9)
perpendicular, _ = np.linalg.qr(powers)

for name, design in (("powers", powers), ("perpendicular", perpendicular)):
    w = solvers.least_squares(design, t100)
    error = solvers.sum_of_squares(design, t100, w)
    print(f"{name:>13}:  E = {error:.4f},  largest weight {np.abs(w).max():,.0f}")

# %% [markdown] tags=["continues"]
r"""
The same fit, with modest weights. Two troubles that looked like one have come apart. **Overfitting** means that
$\mathcal{S}$ is so big that the shadow keeps much of the noise; at $M = N$ it is the whole space, and
$\mathsf{y} = \mathsf{t}$. **Huge weights** mean that the columns are a clumsy way to span it.
"""

# %% [markdown]
r"""
## Summary

- The **columns** of $\boldsymbol{\Phi}$ are vectors in the same $N$-dimensional space as $\mathsf{t}$. They span the
  subspace $\mathcal{S}$ of every fit that the model can make.
- Least squares is the **orthogonal projection** $\mathsf{y} = \mathbf{P}\mathsf{t}$ onto $\mathcal{S}$. The normal
  equations say that the residual is perpendicular to every column.
- The fit depends only on $\mathcal{S}$, and is unique. The weights depend on the columns, and are unique only if those
  are independent.
- **Nearly dependent columns** give huge, unsteady weights, however good the fit.

**Practise:** [exercises for this lesson](exercises/05_geometry.ipynb).
**Next:** what if the long detour had a price? [6 · Regularisation](06_regularisation.ipynb).
"""
