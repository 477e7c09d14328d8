# %% [markdown]
r"""
# 7 · The lasso and sparsity

Ridge makes every weight small, but it lets none go. Suppose each basis function is a blood test that somebody has
to pay for. Could the fit itself tell us which ones to do without? It can, and all it takes is to change a 2 to a 1.

**By the end you will be able to**

- read a penalty as a budget for the weights, and say how $\lambda$ and the budget $\eta$ are linked;
- prove, in two ways, that the lasso sets weights to *exactly* zero;
- read a lasso path, and say what its zeros do and do not mean.

**Time:** about 60 minutes. **Slides:** Corona's equations 34 and 35, and the starred claim between them.
"""

# %% tags=["skip"]
import numpy as np

from lecture_lib import basis, data, explorers, solvers

# %% [markdown]
r"""
## A family of penalties

In [lesson 6](06_regularisation.ipynb) each weight was charged its square. Nothing forces that choice. Charge it
$|w_j|^q$ instead, for any power $q > 0$:

$$\frac{1}{2} \sum_{n=1}^{N} \bigl( t_n - \mathbf{w}^\top \boldsymbol{\phi}(\mathbf{x}_n) \bigr)^2 +
\frac{\lambda}{2} \sum_{j=0}^{M-1} |w_j|^q . \tag{34}$$

Here $M$ counts the parameters. We shall write this as $E(\mathbf{w}) + \frac{\lambda}{2} R(\mathbf{w})$: the error, plus
the penalty $R$ at a **price** set by $\lambda$.

With $q = 2$ it is ridge. With $q = 1$ it is the **lasso**, named by Robert Tibshirani in 1996. The claim of this
lesson is that, once $\lambda$ is large enough, some of the lasso's weights are not merely small but zero. Their basis
functions drop out, and the model is **sparse**.
"""

# %% [markdown] tags=["skip"]
r"""
> **With the slides open?** There the sums in (34) and (35) run from $j = 1$ to $M$. With $M$ parameters the last
> weight is $w_{M-1}$. Starting at 1 would leave the bias $w_0$ unpenalised, whereas (28) and (33) penalise it. We
> follow those two, and free the bias when we come to real data.
"""

# %% [markdown]
r"""
## The shape of a penalty

With only two weights we can draw $R$ as a map. Along a contour, every pair of weights costs the same. For ridge,
$w_0^2 + w_1^2 = 1$ is a circle.

**Predict.** What shape is $|w_0| + |w_1| = 1$? And when a weight is already tiny, say 0.01, which penalty gains more
by removing it altogether: $w^2$ or $|w|$?
"""

# %%
explorers.penalty_contours()

# %% [markdown]
r"""
**Try this**

1. Sweep $q$ from 4 down to 0.5. When do corners appear, and where? When does the shaded region cave in?
2. The slope on the right is how hard the penalty pushes a weight towards zero. Compare $q = 2$ with $q = 1$.

<details><summary>Answers</summary>

1. Corners appear at $q = 1$, on the axes, where one weight is zero. Below 1 the sides cave in: the region is no
   longer **convex**, since a straight line between two of its points can leave it. Only $q = 1$ is both cornered and
   convex, which is why the lasso is the famous one.
2. Ridge's push fades as the weight shrinks, so it never finishes the job. The lasso pushes a weight of 0.01 as hard
   as a weight of 100. Removing 0.01 saves it 0.01, and saves ridge only 0.0001.

</details>
"""

# %% [markdown]
r"""
## A budget for the weights

There is another way to keep weights small. Instead of setting a price, set a **budget** $\eta$, and minimise the plain
error $E(\mathbf{w})$ subject to

$$\sum_{j=0}^{M-1} |w_j|^q \le \eta . \tag{35}$$

This we can draw. Take the ten points, and a model with two weights: a constant $w_0$, plus $w_1$ times a Gaussian
bump at $x = 0.25$. The contours of $E$ are ellipses around the least-squares weights. Inflate an ellipse until it
first touches the region (35), and the point of contact is the best fit we can afford.

**Predict.** Throw an ellipse at a diamond. Which part of the diamond is it apt to hit? And of a circle?
"""

# %%
explorers.constraint_region()

# %% [markdown]
r"""
**Try this**

1. With $q = 1$, raise $\eta$ from 0.1. How long does $w_0$ stay at zero? When does the budget stop mattering?
2. Reset, and raise $q$ to 1.1, then to 2. Is $w_0$ still zero?
3. Reset, and step through the samples. How often is the contact at a corner? Try $q = 2$ and $q = 0.5$.

<details><summary>Answers</summary>

1. Up to $\eta \approx 0.77$ the whole budget goes to $w_1$. Then the contact slides off the corner and along an edge. From
   $\eta = 1.8$ we can afford least squares, and more money changes nothing.
2. No. At $q = 1.1$ it is about $-2 \times 10^{-7}$, and at $q = 2$ it is $-0.06$. Small is not zero.
3. In 5 of the 21 samples for the lasso, in none for ridge, and in 20 for $q = 0.5$. A corner is a single point, yet
   it catches a real share of all data sets.

</details>
"""

# %% [markdown]
r"""
## Price and budget

Are (34) and (35) the same problem? One direction is easy, and holds for every $q$.

**Every price has its budget.** Let $\mathbf{w}^\star$ minimise (34), and set $\eta = R(\mathbf{w}^\star)$, just what it
spends. If some other $\mathbf{w}$ within that budget had a lower error, it would have a lower $E$ and no higher $R$. It
would beat $\mathbf{w}^\star$ at (34), which is impossible. So $\mathbf{w}^\star$ solves (35) as well.

**Every budget has its price, if $q \ge 1$.** Let $f(\eta)$ be the least error that a budget $\eta > 0$ can buy. The
price that goes with it is given by

$$\frac{\lambda}{2} = -f'(\eta) ,$$

the error saved by one more unit of budget. This is the **Lagrange multiplier** of the constraint. A tight budget means
a high price, and a budget with room to spare means $\lambda = 0$.
"""

# %% [markdown] tags=["skip"]
r"""
<details><summary>Proof that every budget has its price</summary>

For $q \ge 1$ both $E$ and $R$ are convex. Take the best weights for two budgets and blend them: the blend is within the
blended budget, and its error is at most the blend of the two errors. So $f$ is convex too. It also never rises, since a
larger budget allows everything that a smaller one did.

A convex function lies above its tangent. Call the slope of the tangent at $\eta$ by the name $-\lambda/2$, so that
$\lambda \ge 0$. Any $\mathbf{w}$ at all is within the budget $R(\mathbf{w})$, and therefore

$$E(\mathbf{w}) \;\ge\; f\bigl(R(\mathbf{w})\bigr) \;\ge\; f(\eta) - \frac{\lambda}{2} \bigl( R(\mathbf{w}) - \eta \bigr) .$$

Let $\mathbf{w}^\star$ solve (35), so that $E(\mathbf{w}^\star) = f(\eta)$ and $R(\mathbf{w}^\star) \le \eta$. Rearranging,

$$E(\mathbf{w}) + \frac{\lambda}{2} R(\mathbf{w}) \;\ge\; f(\eta) + \frac{\lambda}{2} \eta
\;\ge\; E(\mathbf{w}^\star) + \frac{\lambda}{2} R(\mathbf{w}^\star) .$$

So $\mathbf{w}^\star$ minimises (34) with this $\lambda$. ∎

</details>
"""

# %% [markdown]
r"""
Here is the budget that each price spends in our two-weight problem. The curves depend on the data, so there is no
universal formula from $\lambda$ to $\eta$. For $q = 0.5$ the weights drop to zero in jumps, and the budgets that are
jumped over belong to no price at all.
"""

# %% tags=["continues"]
explorers.lambda_and_eta()

# %% [markdown] tags=["skip"]
r"""
> **With the slides open?** Their "Eq. 3.12" is Bishop's number for the sum-of-squares error, which is Corona's (19).
> They also call the two problems equivalent without a word about $q$. As the right-hand panel shows, that holds in both
> directions only for $q \ge 1$.
"""

# %% [markdown]
r"""
## Exact zeros, by way of the constraint

Now for the starred claim. Let $\mathbf{g} = -\nabla E = \boldsymbol{\Phi}^\top (\mathsf{t} - \boldsymbol{\Phi}\mathbf{w})$
be the **pull** of the data on the weights. Stand at the diamond's corner $\mathbf{c} = (0, \eta)$, and suppose that the
pull there is mostly upwards: $g_1 \ge |g_0|$. For any $\mathbf{w}$ within budget,

$$\mathbf{g}^\top \mathbf{w} \;\le\; g_1 \bigl( |w_0| + |w_1| \bigr) \;\le\; g_1 \eta \;=\; \mathbf{g}^\top \mathbf{c} .$$

The error is quadratic, so it equals its own second-order expansion about $\mathbf{c}$:

$$E(\mathbf{w}) = E(\mathbf{c}) + \mathbf{g}^\top (\mathbf{c} - \mathbf{w}) +
\tfrac{1}{2} \| \boldsymbol{\Phi} (\mathbf{w} - \mathbf{c}) \|^2 \;\ge\; E(\mathbf{c}) .$$

The corner wins, and $w_0 = 0$ exactly. ∎

All we needed was an *inequality*, which a whole range of data sets satisfy. At the top of a circle we could slide
sideways at no cost, to first order, so we would stay only if $g_0 = 0$ precisely. With noisy data, the chance
of that is zero.
"""

# %% [markdown]
r"""
Let us check it on the picture's own numbers. By the argument above, the corner should win for as long as
$g_1 \ge |g_0|$. We compare with a solver that searches the whole boundary.
"""

# %%
x, t = data.lecture_points()
Phi = basis.gaussian(x, centres=[0.25], s=0.15)

for eta in (0.3, 0.6, 0.9, 1.2):
    g = Phi.T @ (t - Phi @ [0, eta])                # the pull at the corner
    w = solvers.constrained_pair(Phi, t, eta, q=1)
    print(f"η = {eta}:  g₁ = {g[1]:5.2f}  |g₀| = {abs(g[0]):.2f}   w₀ is zero: {w[0] == 0}")

# %% [markdown]
r"""
## Exact zeros, by soft thresholding

The second proof tells us *which* weights go. Suppose first that the columns of $\boldsymbol{\Phi}$ are orthonormal, so
that the least-squares weights are $\mathbf{z} = \boldsymbol{\Phi}^\top \mathsf{t}$ and
$E(\mathbf{w}) = \frac{1}{2} \|\mathbf{w} - \mathbf{z}\|^2 + \text{const}$. Then (34) falls apart into one small problem
for each weight:

$$\text{minimise} \quad \tfrac{1}{2} (w_j - z_j)^2 + \tfrac{\lambda}{2} |w_j| .$$

- If the minimum is at $w_j > 0$, the slope $w_j - z_j + \lambda/2$ vanishes there. That needs $z_j > \lambda/2$.
- If it is at $w_j \lt 0$, the slope $w_j - z_j - \lambda/2$ vanishes there. That needs $z_j \lt -\lambda/2$.
- For any $z_j$ in between, neither can happen, and the only place left is the kink at $w_j = 0$. ∎

In one line, this is **soft thresholding**:

$$w_j = \operatorname{sign}(z_j) \, \max \bigl( |z_j| - \lambda/2, \; 0 \bigr) .$$
"""

# %% [markdown]
r"""
The same steps for ridge give $w_j = z_j / (1 + \lambda)$. Dividing never makes a number zero, and subtracting can. Notice
what the lasso's zeros cost: every weight that survives is also short by $\lambda/2$.
"""

# %% tags=["continues"]
explorers.shrinkage_rules()

# %% [markdown]
r"""
## Any basis

Real columns $\boldsymbol{\varphi}_j$ overlap, and there is no closed form. But hold every weight still except one, and
what is left is again a parabola plus a kink. So threshold each weight in turn, and repeat: **coordinate descent**.
"""

# %%
def soft(z, threshold):
    return np.sign(z) * np.maximum(np.abs(z) - threshold, 0)

Phi, lam = basis.design("gaussian", x, M=10, s=0.1), np.exp(-0.5)
w = np.zeros(10)
for _ in range(1000):
    for j, column in enumerate(Phi.T):
        rest = t - Phi @ w + w[j] * column          # what the other weights leave unexplained
        w[j] = soft(column @ rest, lam / 2) / (column @ column)

print(w.round(2) + 0)                               # adding 0 turns -0. into 0.
print("the same as solvers.lasso:", np.allclose(w, solvers.lasso(Phi, t, lam)))

# %% [markdown]
r"""
The loop comes to rest when each weight's pull, $g_j = \boldsymbol{\varphi}_j^\top (\mathsf{t} - \boldsymbol{\Phi}\mathbf{w})$,
is balanced by the penalty:

$$g_j = \tfrac{\lambda}{2} \operatorname{sign}(w_j) \;\text{ if } w_j \ne 0, \qquad\qquad
|g_j| \le \tfrac{\lambda}{2} \;\text{ if } w_j = 0 .$$

Think of friction: a weight stays at zero until the data pull harder than $\lambda/2$. In particular, *all* the weights are
zero once $\lambda \ge 2 \max_j |\boldsymbol{\varphi}_j^\top \mathsf{t}|$.
"""

# %%
pull = Phi.T @ (t - Phi @ w) / (lam / 2)

print("pull ÷ (λ/2) on the weights in use:", pull[w != 0].round(2))
print("and on those at zero:", pull[w == 0].round(2))
print(f"nothing survives past ln λ = {np.log(2 * np.abs(Phi.T @ t).max()):.2f}")

# %% [markdown] tags=["skip"]
r"""
<details><summary>Proof that these conditions mark the minimum, for any Φ</summary>

*They are necessary.* At a minimum no single weight can be moved with profit. If $w_j \ne 0$, the slope of (34) in $w_j$ is
$-g_j + \frac{\lambda}{2} \operatorname{sign}(w_j)$, and must vanish. If $w_j = 0$, a small step $\delta$ changes (34) by
$-g_j \delta + \frac{\lambda}{2} |\delta|$ to first order, which must not be negative for either sign of $\delta$. So
$|g_j| \le \lambda/2$.

*They are sufficient.* If they hold at $\mathbf{w}$, then $\mathbf{g}^\top \mathbf{w} = \frac{\lambda}{2} R(\mathbf{w})$, while
$\mathbf{g}^\top \mathbf{v} \le \frac{\lambda}{2} R(\mathbf{v})$ for any other weights $\mathbf{v}$. Expand $E$ about
$\mathbf{w}$, as we did at the corner:

$$E(\mathbf{v}) \;\ge\; E(\mathbf{w}) + \mathbf{g}^\top \mathbf{w} - \mathbf{g}^\top \mathbf{v}
\;\ge\; E(\mathbf{w}) + \tfrac{\lambda}{2} R(\mathbf{w}) - \tfrac{\lambda}{2} R(\mathbf{v}) .$$

So $\mathbf{v}$ does no better at (34). ∎

</details>

Coordinate descent is fitting by hand, one slider at a time, and [lesson 1](01_curve_fitting.ipynb) showed how that
crawls when the columns look alike. `solvers.lasso` instead finds which weights are in use, solves for those directly, and
checks the conditions above before it answers.
"""

# %% [markdown]
r"""
## Lasso beside ridge

Fit the ten points with a constant and $M - 1$ Gaussian bumps, under both penalties. The upper panels follow each weight
as $\lambda$ grows: its **path**. The lower ones show each fit, with the weighted basis functions that add up to it.

**Predict.** A sine has one hill and one valley. As $\lambda$ rises, which bumps will the lasso keep the longest? What
will ridge do with the same bumps?
"""

# %%
explorers.lasso_and_ridge()

# %% [markdown]
r"""
**Try this**

1. Raise $\ln \lambda$ from $-5$ to 3, and watch the count of basis functions in use.
2. Reset, and step through the samples. Does the lasso always keep the same bumps?
3. Set $M = 14$, with only ten points. How many does the lasso use at most, for $\lambda > 0$?

<details><summary>Answers</summary>

1. The lasso's count falls from 9 to 0. The last three to go are $w_2$ and $w_3$, under the hill, and $w_7$, in the
   valley. Ridge keeps all ten to the end, each fainter and fainter.
2. No. Neighbouring bumps do nearly the same job, and the noise decides between them. The fitted *curve* is far
   steadier than the *list* of survivors.
3. Ten. If more than $N$ columns were in use they would be dependent, and we could trade them against each other, with
   the same fit and no more penalty, until one weight reached zero.

</details>
"""

# %% [markdown]
r"""
## Real data: diabetes

Efron, Hastie, Johnstone and Tibshirani (*Least Angle Regression*, Annals of Statistics, 2004) give ten measurements of 442
patients, and a score for how far each one's diabetes had advanced a year later. The data come with scikit-learn.

Two precautions first. A penalty compares weights, so we **standardise** each input; otherwise a change of units would
change the survivors. And we leave $w_0$ **free**, since there is no reason to pull the average score towards zero.
"""

# %%
from sklearn.datasets import load_diabetes

X, t = load_diabetes(return_X_y=True, scaled=False)
X = (X - X.mean(axis=0)) / X.std(axis=0)
Phi = basis.linear(X)                               # φ₀ = 1, then the inputs themselves

print(Phi.shape, f"  guessing the mean gives an RMS error of {t.std():.1f}")

# %% [markdown] tags=["continues"]
r"""
**Predict.** How many of the ten do we need, to get most of the way from guessing to the full model?
"""

# %%
explorers.diabetes_path()

# %% [markdown]
r"""
**Try this**

1. Lower $\ln \lambda$ from 11. Which features wake first? Compare the error at $\ln \lambda = 9$ with that at $\lambda = 0$.
2. At $\lambda = 0$, which weight is the largest in size? Does it stay important? Then follow HDL cholesterol.

<details><summary>Answers</summary>

1. Body mass index, triglycerides, blood pressure, then HDL. These four bring the training error from 77.0 to 56.4, and
   all ten only reach 53.5. Ridge, at the same $\lambda$, still asks for every test.
2. Total cholesterol, yet it is gone by $\ln \lambda = 8$. It has a correlation of 0.90 with LDL, and their large weights
   partly cancel. HDL starts positive, switches off near $\ln \lambda = 4.25$, and comes back *negative*: a path need
   not shrink steadily.

</details>

A zero means "not worth its price, given the others". It does not mean "has no effect on the disease".
"""

# %% [markdown] tags=["skip"]
r"""
The names of the blood measurements follow scikit-learn's description, which is itself unsure that the column `s5` is the
logarithm of the triglyceride level. These are training errors, so they cannot choose $\lambda$;
[lesson 10](10_choosing_complexity.ipynb) shows how to do that.
"""

# %% [markdown]
r"""
## The same fit in scikit-learn

Its `Lasso` minimises $\frac{1}{2N} \|\mathsf{t} - \boldsymbol{\Phi}\mathbf{w}\|^2 + \alpha \sum_{j \ge 1} |w_j|$. Divide (34) by
$N$ and you see that `alpha` is $\lambda / (2N)$, whereas in `Ridge` it is $\lambda$. It adds the intercept itself, and
leaves it free. It stops iterating at a tolerance, so we ask for a tight one.
"""

# %%
from sklearn.linear_model import Lasso

lam, N = np.exp(9), len(t)
ours = solvers.lasso(Phi, t, lam, penalise_bias=False)
model = Lasso(alpha=lam / (2 * N), tol=1e-12).fit(X, t)
theirs = np.r_[model.intercept_, model.coef_]

print("ours:  ", ours.round(1) + 0)
print("theirs:", theirs.round(1) + 0)
print("equal:", np.allclose(ours, theirs), "  same zeros:", np.array_equal(ours == 0, theirs == 0))

# %% [markdown]
r"""
## Summary

- The penalty $\sum_j |w_j|^q$ in (34) gives ridge for $q = 2$ and the **lasso** for $q = 1$.
- A price $\lambda$ is a budget $\eta$ (35) in disguise. For $q \ge 1$ the converse holds too.
- The lasso gives **exact zeros**. In the picture, its region has corners on the axes. In the algebra, a weight stays at
  zero until the data pull harder than $\lambda/2$.
- Standardise the inputs, leave the bias free, and do not read too much into which of two similar features survives.
- Under either penalty, the question "how many basis functions?" has become "which $\lambda$?"
  [Lesson 10](10_choosing_complexity.ipynb) answers it.

**Practise:** [exercises for this lesson](exercises/07_lasso_and_sparsity.ipynb).
**Next:** what if there are several things to predict? [8 · Multiple outputs](08_multiple_outputs.ipynb).
"""
