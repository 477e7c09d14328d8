# %% [markdown]
r"""
# Exercises 5 · The geometry of least squares

In [lesson 5](../05_geometry.ipynb) a whole data set became one vector $\mathsf{t}$, and fitting became dropping a
perpendicular onto a subspace $\mathcal{S}$. Here you prove that, which the slides leave as a starred claim, and put it to
work.

**Time:** about 50 minutes. Unless a question says otherwise, the columns of $\boldsymbol{\Phi}$ are independent.
"""

# %%
import numpy as np

from lecture_lib import basis, data, solvers
from lecture_lib.exercises import check, hint, solved  # noqa: F401

# %% [markdown]
r"""
## 1 · Where are we?

*Warm-up.* You fit a cubic, with its four weights, to 50 points. What is the subspace $\mathcal{S}$?

- **(a)** A curve in the two-dimensional plane of $x$ and $t$.
- **(b)** The span of 50 vectors, in a space of 4 dimensions.
- **(c)** A subspace of 4 dimensions, in a space of 50.
- **(d)** The whole of a space of 50 dimensions.
"""

# %%
where_the_subspace_lives = "c"  # SOLUTION

# %%
check("where_the_subspace_lives", where_the_subspace_lives)

# %% [markdown] tags=["solution"]
r"""
**Why.** There is an axis for each data point, and a spanning vector for each basis function. A row of
$\boldsymbol{\Phi}$ describes one point, while a column describes one basis function at all the points. This lesson is
about the columns.
"""

# %% [markdown]
r"""
## 2 · A shadow on a line

*Warm-up.* Start with one basis function, so that $\mathcal{S}$ is the line through a single vector
$\boldsymbol{\varphi}$. Return the point of that line nearest to $\mathsf{t}$.
"""

# %%
def project_onto_vector(phi, t):
    """phi and t have shape (N,), and phi may have any length but zero. Return y, of shape (N,)."""
    # BEGIN SOLUTION
    w = (phi @ t) / (phi @ phi)
    return w * phi
    # END SOLUTION

# %%
check("project_onto_vector", project_onto_vector)

# %% [markdown] tags=["solution"]
r"""
**Why.** The residual $\mathsf{t} - w\boldsymbol{\varphi}$ must be at right angles to $\boldsymbol{\varphi}$, so
$\boldsymbol{\varphi}^\top\mathsf{t} = w \, \boldsymbol{\varphi}^\top\boldsymbol{\varphi}$. That is the normal
equations with $M = 1$. If $\boldsymbol{\varphi}$ is all ones, $w$ is the mean: averaging is a projection.
"""

# %% [markdown]
r"""
## 3 · ★ The projection matrix

*Core.* The fitted values are a linear function of the targets: $\mathsf{y} = \mathbf{P}\mathsf{t}$. Find $\mathbf{P}$,
starting from the least-squares weights of equation 22.
"""

# %%
def projection_matrix(Phi):
    """Phi has shape (N, M). Return the matrix P that turns the targets into the fitted values."""
    # BEGIN SOLUTION
    return Phi @ np.linalg.solve(Phi.T @ Phi, Phi.T)
    # END SOLUTION

# %%
check("projection_matrix", projection_matrix)

# %% [markdown] tags=["solution"]
r"""
**Why.** $\mathsf{y} = \boldsymbol{\Phi}\mathbf{w}_\text{ML}$, so
$\mathbf{P} = \boldsymbol{\Phi} (\boldsymbol{\Phi}^\top\boldsymbol{\Phi})^{-1} \boldsymbol{\Phi}^\top$. Compare
exercise 2, where it was $\boldsymbol{\varphi}\boldsymbol{\varphi}^\top / \boldsymbol{\varphi}^\top\boldsymbol{\varphi}$.
$\mathbf{P}$ is $N \times N$, so it is for thinking with. To compute $\mathsf{y}$, find the weights and multiply.
"""

# %% [markdown]
r"""
Once that passes, this cell tests the starred claim on your matrix, for a cubic through the lecture's points.
"""

# %%
if solved(projection_matrix):
    x, t = data.lecture_points()
    Phi = basis.polynomial(x, 3)
    P = np.array(projection_matrix(Phi))

    print("Pt is the least-squares fit:     ", np.allclose(P @ t, Phi @ solvers.least_squares(Phi, t)))
    print("the residual is orthogonal to S: ", np.allclose(Phi.T @ (t - P @ t), 0))
    print("projecting twice changes nothing:", np.allclose(P @ P, P))
    print(f"the trace is the dimension of S:  {np.trace(P):.2f}")

# %% [markdown]
r"""
## 4 · ★ On paper: the proof

Prove that the least-squares fit $\mathsf{y} = \boldsymbol{\Phi}\mathbf{w}_\text{ML}$ is the orthogonal projection of
$\mathsf{t}$ onto $\mathcal{S}$. That is, show that $\mathsf{t} - \mathsf{y}$ is at right angles to *every* vector in
$\mathcal{S}$, and deduce that no other point of $\mathcal{S}$ is as near to $\mathsf{t}$.

<details><summary>Model answer</summary>

The normal equations can be written $\boldsymbol{\Phi}^\top (\mathsf{t} - \mathsf{y}) = \mathbf{0}$. Any vector in
$\mathcal{S}$ is $\boldsymbol{\Phi}\mathbf{v}$ for some $\mathbf{v}$, and

$$(\boldsymbol{\Phi}\mathbf{v})^\top (\mathsf{t} - \mathsf{y}) = \mathbf{v}^\top \boldsymbol{\Phi}^\top (\mathsf{t} - \mathsf{y}) = 0 .$$

Now take any $\mathbf{z}$ in $\mathcal{S}$. The difference $\mathsf{y} - \mathbf{z}$ is in $\mathcal{S}$ too, so it is at
right angles to $\mathsf{t} - \mathsf{y}$, and by Pythagoras

$$\lVert \mathsf{t} - \mathbf{z} \rVert^2 = \lVert \mathsf{t} - \mathsf{y} \rVert^2 + \lVert \mathsf{y} - \mathbf{z} \rVert^2 .$$

This exceeds $\lVert \mathsf{t} - \mathsf{y} \rVert^2$ unless $\mathbf{z} = \mathsf{y}$. Notice that we never inverted
anything.

</details>
"""

# %% [markdown]
r"""
## 5 · The error without the data

*Core.* After a least-squares fit, you are told only that $\lVert \mathsf{t} \rVert = 13$ and
$\lVert \mathsf{y} \rVert = 12$. What is the error $E_D$ of equation 19?
"""

# %%
error_by_pythagoras = (13**2 - 12**2) / 2  # SOLUTION

# %%
check("error_by_pythagoras", error_by_pythagoras)

# %% [markdown] tags=["solution"]
r"""
**Why.** $\mathsf{y}$ lies in $\mathcal{S}$, so the residual is at right angles to it, and
$\lVert \mathsf{t} \rVert^2 = \lVert \mathsf{y} \rVert^2 + \lVert \mathsf{t} - \mathsf{y} \rVert^2$. The targets' sum of
squares splits into a part explained and a part left over. This needs the right angle, so it fails for other weights.
"""

# %% [markdown]
r"""
## 6 · Twin columns

*Core.* By mistake you include one basis function twice, so that $\boldsymbol{\Phi}$ has two identical columns. You
minimise $E_D$ again. What changes?

- **(a)** The training error falls, since there is one more parameter.
- **(b)** The best weights are no longer unique.
- **(c)** There is no longer any best fit, since $\boldsymbol{\Phi}^\top\boldsymbol{\Phi}$ has no inverse.
- **(d)** That basis function's contribution to the curve doubles.
"""

# %%
duplicate_column = "b"  # SOLUTION

# %%
check("duplicate_column", duplicate_column)

# %% [markdown] tags=["solution"]
r"""
**Why.** The projection depends on $\mathcal{S}$, and the weights are only its coordinates. If the column had weight 3,
the twins can have 1.5 each, or 1003 and −1000. Columns that are *nearly* parallel come close to this, which is where the
enormous weights of lesson 1 came from.
"""

# %% [markdown]
r"""
## 7 · Is one more basis function worth having?

*Hard.* You have fitted $\boldsymbol{\Phi}$, and are offered one more column. By how much would $E_D$ fall if you added it
and fitted all the weights again?

Fitting twice and subtracting will pass. The challenge is to do it from the geometry, without ever building the larger
matrix. `solvers.project(Phi, v)` projects any vector onto $\mathcal{S}$, as does your own $\mathbf{P}$.
"""

# %%
def error_drop(Phi, t, phi_new):
    """phi_new has shape (N,), and does not lie in S. Return the old E_D minus the new one."""
    # BEGIN SOLUTION
    u = phi_new - solvers.project(Phi, phi_new)
    return 0.5 * (u @ t) ** 2 / (u @ u)
    # END SOLUTION

# %%
check("error_drop", error_drop)

# %% [markdown] tags=["solution"]
r"""
**Why.** Only $\mathbf{u}$, the part of the new column that sticks out of $\mathcal{S}$, is new. It is at right angles to
$\mathcal{S}$, so the new fit is the old one plus the projection of $\mathsf{t}$ onto $\mathbf{u}$, which is exercise 2.
By Pythagoras the squared residual falls by that projection's squared length. Do this for one column after another and you
have the Gram–Schmidt process, which is one way to get a QR factorisation.
"""

# %% [markdown]
r"""
## Your picture

Once exercise 7 passes, this cell asks what each power of $x$ adds to those before it, on the lecture's points. Two of
them, $x$ and $x^3$, do nine tenths of the work. The sine is antisymmetric about $x = \frac{1}{2}$, and what is new in an even
power is symmetric, so those can only fit noise.
"""

# %%
if solved(error_drop):
    from lecture_lib.exercises.pictures import picture, style

    x, t = data.lecture_points()
    powers = range(1, 10)
    drops = [error_drop(basis.polynomial(x, j - 1), t, x**j) for j in powers]

    with picture("The fall in error from each new power",
                 xlabel="power of $x$ added", ylabel="fall in $E_D$", xticks=powers) as ax:
        ax.bar(powers, drops, color=style.BLUE)

# %% [markdown]
r"""
**Next:** [6 · Regularisation](../06_regularisation.ipynb).
"""
