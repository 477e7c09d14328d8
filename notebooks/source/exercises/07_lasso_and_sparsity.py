# %% [markdown]
r"""
# Exercises 7 · The lasso and sparsity

[Lesson 7](../07_lasso_and_sparsity.ipynb) showed the lasso switching basis functions off. The slides star the claim that
its zeros are exact. Here you prove it by soft thresholding, connect it with the constraint, and write a lasso solver.

**Time:** about an hour. Our penalty has $\lambda/2$ in front for every $q$, and includes $w_0$. Other books differ, so
watch the factors of 2.
"""

# %%
import numpy as np

from lecture_lib import basis, data, solvers
from lecture_lib.exercises import check, hint, solved  # noqa: F401

# %% [markdown]
r"""
## 1 · A family of penalties

*Warm-up.* Return the penalty term of equation 34, $\frac{\lambda}{2} \sum_j \lvert w_j \rvert^q$.
"""

# %%
def lq_penalty(w, lam, q):
    """w has shape (M,), and lam and q are positive. Return a number."""
    # BEGIN SOLUTION
    return lam / 2 * np.sum(np.abs(w) ** q)
    # END SOLUTION

# %%
check("lq_penalty", lq_penalty)

# %% [markdown] tags=["solution"]
r"""
**Why.** Try it on $(1, 0)$ and $(\frac{1}{2}, \frac{1}{2})$, two ways to share a total weight between twin columns. With
$q = 2$ sharing is cheaper, with $q = 1$ the two cost the same, and with $q < 1$ it pays to put everything on one. That is
the drift towards sparsity in miniature.
"""

# %% [markdown]
r"""
## 2 · ★ Soft thresholding

*Core.* With a single weight whose least-squares value is $z$, and a column of length 1, the lasso minimises

$$\frac{1}{2} (w - z)^2 + \tau \lvert w \rvert , \qquad \text{where the threshold is } \tau = \lambda/2 .$$

Find the minimum on paper, taking $w > 0$, $w < 0$ and $w = 0$ in turn. Then return it, for each entry of `z`.
"""

# %%
def soft_threshold(z, threshold):
    """z is an array. Return the best w for each entry."""
    # BEGIN SOLUTION
    return np.sign(z) * np.maximum(np.abs(z) - threshold, 0)
    # END SOLUTION

# %%
check("soft_threshold", soft_threshold)

# %% [markdown] tags=["solution"]
r"""
**Why.** For $w > 0$ the derivative is $w - z + \tau$, which is zero at $w = z - \tau$. That is positive only if
$z > \tau$. Likewise $w = z + \tau$ if $z < -\tau$. For $\lvert z \rvert \le \tau$ the function rises on both sides of
zero, so the minimum is at the kink. A whole *interval* of $z$ gives exactly zero, whereas ridge's $z/(1 + \lambda)$ is zero
only when $z$ is.
"""

# %% [markdown]
r"""
## 3 · Why exactly zero?

*Core.* Why does the lasso set weights exactly to zero, when ridge does not?

- **(a)** The slope of $\lvert w \rvert$ does not shrink as $w$ approaches zero.
- **(b)** It punishes large weights more heavily than ridge does.
- **(c)** The solver rounds very small weights down.
- **(d)** Its error is not convex, and the solver gets trapped in a local minimum at zero.
"""

# %%
why_lasso_is_sparse = "a"  # SOLUTION

# %%
check("why_lasso_is_sparse", why_lasso_is_sparse)

# %% [markdown] tags=["solution"]
r"""
**Why.** Think of a tug of war. At $w = 0$ ridge pulls with a force $\lambda w = 0$, so the slightest pull from the data
moves the weight. The lasso can hold against any pull up to $\lambda/2$, as friction holds a book on a slope.
"""

# %% [markdown]
r"""
## 4 · ★ On paper: a penalty is a budget

Let $\mathbf{w}^\star$ minimise (34) for some $\lambda > 0$, and let $\eta = \sum_j \lvert w_j^\star \rvert^q$. Show that
$\mathbf{w}^\star$ also minimises the plain error $E_D$, subject to

$$\sum_j \lvert w_j \rvert^q \le \eta . \tag{35}$$

Then use the shape of that region, for two weights and $q = 1$, to explain the zeros.

<details><summary>Model answer</summary>

Write $\Omega(\mathbf{w}) = \sum_j \lvert w_j \rvert^q$, and take any $\mathbf{w}$ with $\Omega(\mathbf{w}) \le \eta$. Since
$\mathbf{w}^\star$ minimises (34),

$$E_D(\mathbf{w}^\star) + \tfrac{\lambda}{2} \eta \le E_D(\mathbf{w}) + \tfrac{\lambda}{2} \Omega(\mathbf{w}) \le E_D(\mathbf{w}) + \tfrac{\lambda}{2} \eta .$$

So $E_D(\mathbf{w}^\star) \le E_D(\mathbf{w})$, as required. This holds for every $q$. The converse, that each budget
$\eta$ comes from some $\lambda$, needs convexity, and so $q \ge 1$.

For $q = 1$ the region is a diamond with its corners on the axes. The solution is where the growing ellipses of $E_D$ first
touch it. A smooth boundary can be touched at a given point from one direction only, but a corner can be touched from a
whole fan of directions. So a whole range of data sets end at a corner, where one weight is exactly zero.

</details>
"""

# %% [markdown]
r"""
## 5 · ★ From η to λ

*Core.* With one weight, $E_D = \frac{1}{2}(w - 3)^2$. You minimise it subject to the budget $\lvert w \rvert \le 1$.
Which $\lambda$ in equation 34, with $q = 1$, gives the same $w$?
"""

# %%
lambda_for_budget = 2 * (3 - 1)  # SOLUTION

# %%
check("lambda_for_budget", lambda_for_budget)

# %% [markdown] tags=["solution"]
r"""
**Why.** The budget gives $w = 1$ and the penalty gives $w = 3 - \lambda/2$. The threshold $\lambda/2 = 2$ is the Lagrange
multiplier: the rate at which $E_D$ would fall if the budget were relaxed. Change the 3 and you change $\lambda$, so there
is no conversion from $\eta$ to $\lambda$ that holds for all data.
"""

# %% [markdown]
r"""
## 6 · When everything is switched off

*Hard.* Ridge reaches $\mathbf{w} = \mathbf{0}$ only in the limit, but the lasso gets there at a finite $\lambda$. Return
the smallest $\lambda$ for which $\mathbf{w} = \mathbf{0}$ minimises

$$\frac{1}{2} \lVert \mathsf{t} - \boldsymbol{\Phi}\mathbf{w} \rVert^2 + \frac{\lambda}{2} \sum_j \lvert w_j \rvert .$$

There is a one-line formula, for any $\boldsymbol{\Phi}$. Think of the slopes at $\mathbf{w} = \mathbf{0}$.
"""

# %%
def lambda_for_all_zeros(Phi, t):
    """Return the smallest lam at which every lasso weight is zero."""
    # BEGIN SOLUTION
    return 2 * np.max(np.abs(Phi.T @ t))
    # END SOLUTION

# %%
check("lambda_for_all_zeros", lambda_for_all_zeros)

# %% [markdown] tags=["solution"]
r"""
**Why.** At zero the data pull on $w_j$ with a force $\boldsymbol{\varphi}_j^\top\mathsf{t}$, and the penalty can
resist up to $\lambda/2$ either way. If every weight holds, no direction leads downhill, and for a convex function that
means the minimum. The column with the strongest pull is the first to come alive as $\lambda$ falls.
"""

# %% [markdown]
r"""
## 7 · A lasso solver

*Hard.* The lasso has no closed form, but you can solve it for *one* weight with the others held still. Doing that for each
weight in turn, over and over, is **coordinate descent**.

Write one sweep. For $j = 0, 1, \dots, M - 1$ in that order, replace $w_j$ by its best value, given the latest values of
all the others. The columns do not have length 1. Use your own `soft_threshold`, or `solvers.soft_threshold`.
"""

# %%
def lasso_sweep(Phi, t, w, lam):
    """Return the weights after one sweep, of shape (M,), and leave the array w as it was."""
    # BEGIN SOLUTION
    w = w.copy()
    for j, phi in enumerate(Phi.T):
        unexplained = t - Phi @ w + w[j] * phi
        w[j] = solvers.soft_threshold(phi @ unexplained, lam / 2) / (phi @ phi)
    return w
    # END SOLUTION

# %%
check("lasso_sweep", lasso_sweep)

# %% [markdown] tags=["solution"]
r"""
**Why.** Call what the other weights leave unexplained $\mathbf{r}$. As a function of $w_j$, the error is
$\frac{1}{2} \boldsymbol{\varphi}_j^\top\boldsymbol{\varphi}_j \, w_j^2 - \boldsymbol{\varphi}_j^\top\mathbf{r} \, w_j + \frac{\lambda}{2} \lvert w_j \rvert$
plus a constant, and the three cases of exercise 2 give the update. No step can raise the error. Progress is very slow when
columns are nearly parallel, as powers of $x$ are, which is why the library uses another method.
"""

# %% [markdown]
r"""
## Your picture

Once exercise 7 passes, this cell runs your solver on nine Gaussians and a bias, starting from ridge's weights, none of
which is zero. Within twenty sweeps it has reached the library's answer, and six of the ten weights are exactly zero.
"""

# %%
if solved(lasso_sweep):
    from lecture_lib.exercises.pictures import picture, style

    x, t = data.lecture_points()
    Phi, lam = basis.design("gaussian", x, 10, 0.1), 0.5
    path = [solvers.ridge(Phi, t, lam)]
    for _ in range(20):
        path.append(np.array(lasso_sweep(Phi, t, path[-1], lam)))
    exact = solvers.lasso(Phi, t, lam)

    with picture("Ten weights during coordinate descent",
                 xlabel="sweep", ylabel="weight", xticks=range(0, 21, 5)) as ax:
        ax.set_prop_cycle(color=style.series_colours(10))
        ax.plot(path, linewidth=2)
        ax.plot([20] * 10, exact, "x", color=style.INK, markersize=9, label="the exact lasso")

# %% [markdown]
r"""
**Next:** [8 · Multiple outputs](../08_multiple_outputs.ipynb).
"""
