# %% [markdown]
r"""
# 4 · Maximum likelihood and least squares

We have called `solvers.least_squares` many times, and it has always answered at once, with no searching. How does it
know? One formula gives the best weights for every basis there is. We shall derive it, and then see why you should
never type it in as it stands.

**By the end you will be able to**

- derive the normal equations from a Gaussian likelihood, and solve them safely;
- say what the bias $w_0$ does, and what goes wrong without it;
- estimate the noise, and say by how much the estimate is too small.

**Time:** about 55 minutes. **Slides:** Corona's equations 14 to 27. Here $M$ counts the parameters, $w_0$ included.
"""

# %% tags=["skip"]
import numpy as np

from lecture_lib import basis, data, explorers, solvers

# %% [markdown]
r"""
## A curve plus noise

[Lesson 2](02_noise_and_likelihood.ipynb) put noise round a polynomial, and [lesson 3](03_basis_functions.ipynb) traded
the polynomial for any model $y(\mathbf{x}, \mathbf{w}) = \mathbf{w}^\top \boldsymbol{\phi}(\mathbf{x})$. Now we join
the two. Suppose that each target is the model's value plus a random error:

$$t = y(\mathbf{x}, \mathbf{w}) + \varepsilon . \tag{14}$$

Let $\varepsilon$ be Gaussian, with mean zero and **precision** $\beta$, so that its variance is
$\sigma^2 = \beta^{-1}$. Adding a fixed number to a Gaussian only moves its centre, so

$$p(t \mid \mathbf{x}, \mathbf{w}, \beta) = \mathcal{N}\bigl( t \mid y(\mathbf{x}, \mathbf{w}), \beta^{-1} \bigr) . \tag{15}$$

That is a whole distribution for $t$. If someone insists on a single number, which should we give?
"""

# %% [markdown]
r"""
## The conditional mean

It depends on what a miss costs. Suppose that a guess $g$ costs $(g - t)^2$, and write $m$ for the mean of $t$ at this
input. Split the miss into $(g - m) + (m - t)$, square it, and average over $t$:

$$\mathbb{E}\bigl[ (g - t)^2 \mid \mathbf{x} \bigr] = (g - m)^2 + 2 (g - m) \underbrace{\mathbb{E}[m - t \mid \mathbf{x}]}_{0} + \operatorname{var}[t \mid \mathbf{x}] .$$

The variance is beyond our control, and the first term vanishes at $g = m$. So under squared loss the best guess is the
**conditional mean**, whatever the distribution. For the Gaussian (15) it is the curve itself:

$$\mathbb{E}[t \mid \mathbf{x}] = \int t \, p(t \mid \mathbf{x}) \, \mathrm{d}t = y(\mathbf{x}, \mathbf{w}) . \tag{16}$$

As a function of $\mathbf{x}$, this is called the **regression function**. Being best at every input, it is also best
on average over the inputs.
"""

# %% [markdown]
r"""
Try it at $x = 0.25$, where the sine is 1 and the noise has variance $0.3^2 = 0.09$. Guessing the mean should cost just that
variance, and any other guess should cost $(g - 1)^2$ more.
"""

# %%
targets = 1 + 0.3 * np.random.default_rng(0).standard_normal(100_000)

for guess in (0.6, 0.8, 1.0, 1.2, 1.4):
    print(f"guess {guess}:  average loss {np.mean((guess - targets) ** 2):.2f}")

# %% [markdown]
r"""
## The likelihood

To use (16) we need $\mathbf{w}$, and for that we have data: inputs $\mathbf{X} = \{\mathbf{x}_1, \dots, \mathbf{x}_N\}$, and
their targets stacked in a column $\mathsf{t}$. If the errors are independent, their densities multiply:

$$p(\mathsf{t} \mid \mathbf{X}, \mathbf{w}, \beta) = \prod_{n=1}^{N} \mathcal{N}\bigl( t_n \mid \mathbf{w}^\top \boldsymbol{\phi}(\mathbf{x}_n), \beta^{-1} \bigr) . \tag{17}$$

The inputs are always given, so we stop writing $\mathbf{X}$. Each factor is
$\sqrt{\beta / 2\pi} \, \exp(-\tfrac{\beta}{2} \, \text{residual}^2)$, and the logarithm turns their product into a sum:

$$\ln p(\mathsf{t} \mid \mathbf{w}, \beta) = \frac{N}{2} \ln \beta - \frac{N}{2} \ln 2\pi - \beta E_D(\mathbf{w}) , \tag{18}$$

$$E_D(\mathbf{w}) = \frac{1}{2} \sum_{n=1}^{N} \bigl( t_n - \mathbf{w}^\top \boldsymbol{\phi}(\mathbf{x}_n) \bigr)^2 . \tag{19}$$
"""

# %% [markdown] tags=["skip"]
r"""
> **With the slides open?** Their equation 17 has $\beta$ where the variance belongs. It should be $\beta^{-1}$, as it
> is in 15 and 18.
"""

# %% [markdown]
r"""
## The gradient

The weights appear in (18) only through our old sum-of-squares error, now with a $D$ for *data*. So, whatever $\beta$ may be,
**the most likely weights are the least-squares weights**. To find them, differentiate. The chain rule brings
down a $\boldsymbol{\phi}(\mathbf{x}_n)$ from each square:

$$\nabla \ln p(\mathsf{t} \mid \mathbf{w}, \beta) = \beta \sum_{n=1}^{N} \bigl( t_n - \mathbf{w}^\top \boldsymbol{\phi}(\mathbf{x}_n) \bigr) \, \boldsymbol{\phi}(\mathbf{x}_n) . \tag{20}$$

This is $-\beta \nabla E_D$: uphill for the likelihood is downhill for the error. Read the sum as a tug of war. Each point pulls
the weights along its own $\boldsymbol{\phi}(\mathbf{x}_n)$, as hard as its residual is large.

A straight line has two weights, so we can draw $E_D$ as a map, with an arrow for the net pull.

**Predict.** The arrow points straight downhill. Does it point at the lowest place?
"""

# %%
explorers.error_surface()

# %% [markdown]
r"""
**Try this**

1. Move about, and compare the arrow with the contours and with the star.
2. Reset, and lower $w_0$ until the dot is on the dashed line. What is special about the residuals there?
3. Find the weights at which the arrow vanishes.

<details><summary>Answers</summary>

1. It always sets off at right angles to its contour, and it hardly ever points at the star. The valley is long and narrow, so
   downhill mostly means *into* the valley rather than *along* it.
2. At about $w_0 = 0.38$, those above the line balance those below. Since $\phi_0 = 1$, the first entry of $-\nabla E_D$ is
   just the sum of the residuals. The second is their sum weighted by $x_n$, which is zero on the dotted line.
3. Where the two lines cross: $(0.82, -1.27)$ in lesson 1's table, or the nearest notch. Each line says that one derivative is zero, and each is
   *straight*. So there is no need to walk downhill at all: we can solve for the crossing.

</details>
"""

# %% [markdown]
r"""
## The normal equations

Set (20) to zero, cancel $\beta$, and lay the result on its side as a row:

$$0 = \sum_{n=1}^{N} t_n \boldsymbol{\phi}(\mathbf{x}_n)^\top - \mathbf{w}^\top \Bigl( \sum_{n=1}^{N} \boldsymbol{\phi}(\mathbf{x}_n) \boldsymbol{\phi}(\mathbf{x}_n)^\top \Bigr) . \tag{21}$$

Both sums are matrix products in disguise. Stack the rows $\boldsymbol{\phi}(\mathbf{x}_n)^\top$ into the $N \times M$
**design matrix**,

$$\boldsymbol{\Phi} = \begin{pmatrix} \phi_0(\mathbf{x}_1) & \phi_1(\mathbf{x}_1) & \cdots & \phi_{M-1}(\mathbf{x}_1) \\ \vdots & \vdots & & \vdots \\ \phi_0(\mathbf{x}_N) & \phi_1(\mathbf{x}_N) & \cdots & \phi_{M-1}(\mathbf{x}_N) \end{pmatrix} . \tag{23}$$

Entry $j$ of the first sum is $\sum_n t_n \Phi_{nj}$, so that sum is $\mathsf{t}^\top \boldsymbol{\Phi}$. Entry $(i, j)$ of
the second is $\sum_n \Phi_{ni} \Phi_{nj}$, so it is $\boldsymbol{\Phi}^\top \boldsymbol{\Phi}$.
"""

# %% [markdown]
r"""
Transposed again, (21) reads $\boldsymbol{\Phi}^\top \boldsymbol{\Phi} \mathbf{w} = \boldsymbol{\Phi}^\top \mathsf{t}$. These
are the **normal equations**: $M$ linear equations in $M$ unknowns, however many points there are. The two lines on the map were
the case $M = 2$. If the columns of $\boldsymbol{\Phi}$ are independent, there is exactly one solution:

$$\mathbf{w}_\text{ML} = (\boldsymbol{\Phi}^\top \boldsymbol{\Phi})^{-1} \boldsymbol{\Phi}^\top \mathsf{t} . \tag{22}$$
"""

# %%
x, t = data.lecture_points()
Phi = basis.design("gaussian", x, M=5, s=0.2)       # any basis will do

w = np.linalg.solve(Phi.T @ Phi, Phi.T @ t)

print("normal equations:", w.round(3))
print("the library:     ", solvers.least_squares(Phi, t).round(3))
print("the gradient is zero:", np.allclose(Phi.T @ (t - Phi @ w), 0))

# %% [markdown] tags=["skip"]
r"""
<details><summary>Why is this the minimum, and why does the inverse exist?</summary>

A zero gradient might mark a peak or a saddle, so take any step $\mathbf{v}$ away from $\mathbf{w}_\text{ML}$. In matrix
form $E_D(\mathbf{w}) = \tfrac{1}{2} \lVert \mathsf{t} - \boldsymbol{\Phi}\mathbf{w} \rVert^2$, so

$$E_D(\mathbf{w}_\text{ML} + \mathbf{v}) = E_D(\mathbf{w}_\text{ML}) - \mathbf{v}^\top \boldsymbol{\Phi}^\top (\mathsf{t} - \boldsymbol{\Phi}\mathbf{w}_\text{ML}) + \tfrac{1}{2} \lVert \boldsymbol{\Phi}\mathbf{v} \rVert^2 .$$

The normal equations make the middle term zero, and the last is never negative. No step leads down.

Independent columns means that $\boldsymbol{\Phi}\mathbf{v} \ne \mathbf{0}$ for every $\mathbf{v} \ne \mathbf{0}$. Then
every step leads strictly up. Also
$\mathbf{v}^\top \boldsymbol{\Phi}^\top \boldsymbol{\Phi} \mathbf{v} = \lVert \boldsymbol{\Phi}\mathbf{v} \rVert^2 \gt 0$,
so the square matrix $\boldsymbol{\Phi}^\top \boldsymbol{\Phi}$ sends no such $\mathbf{v}$ to zero, and is invertible.

</details>
"""

# %% [markdown]
r"""
## The pseudo-inverse

We should have liked to solve $\boldsymbol{\Phi}\mathbf{w} = \mathsf{t}$ by inverting $\boldsymbol{\Phi}$, but a tall matrix has
no inverse. Equation 22 offers the next best thing, the **Moore–Penrose pseudo-inverse**:

$$\boldsymbol{\Phi}^\dagger \equiv (\boldsymbol{\Phi}^\top \boldsymbol{\Phi})^{-1} \boldsymbol{\Phi}^\top , \qquad \mathbf{w}_\text{ML} = \boldsymbol{\Phi}^\dagger \mathsf{t} . \tag{24}$$

It is $M \times N$, and depends on the inputs alone, so the weights are a *linear* function of the targets. It undoes
$\boldsymbol{\Phi}$ from the left, though not from the right. If $\boldsymbol{\Phi}$ is square and invertible, it is the
ordinary inverse.
"""

# %%
dagger = np.linalg.pinv(Phi)

print("Φ†t = w:", np.allclose(dagger @ t, w))
print("Φ†Φ = I:", np.allclose(dagger @ Phi, np.eye(5)))
print("ΦΦ† = I:", np.allclose(Phi @ dagger, np.eye(10)))      # lesson 5 says what it is instead

# %% [markdown] tags=["skip"]
r"""
> **With the slides open?** Equations 22 and 24 are given there without conditions, but both need independent columns,
> which rules out $M \gt N$. The pseudo-inverse itself has a wider definition that works for any matrix;
> [lesson 5](05_geometry.ipynb) shows what it does then.
"""

# %% [markdown]
r"""
## Never invert

Equation 22 is exact, but a computer keeps only about 16 digits, and solving equations uses some of them up. The
**condition number** $\kappa$ of a matrix is its greatest stretch divided by its least. As a rule of thumb, solving with
that matrix costs $\log_{10} \kappa$ digits. And here is the catch:

$$\kappa(\boldsymbol{\Phi}^\top \boldsymbol{\Phi}) = \kappa(\boldsymbol{\Phi})^2 .$$

Our solver never forms that product. It factorises $\boldsymbol{\Phi} = \mathbf{Q}\mathbf{R}$, where
$\mathbf{Q}^\top \mathbf{Q} = \mathbf{I}$ and $\mathbf{R}$ is triangular. The normal equations become
$\mathbf{R}^\top \mathbf{R} \mathbf{w} = \mathbf{R}^\top \mathbf{Q}^\top \mathsf{t}$, and we cancel $\mathbf{R}^\top$ on paper,
where it costs nothing.
"""

# %%
Q, R = np.linalg.qr(Phi)
print("by QR:", np.linalg.solve(R, Q.T @ t).round(3))

# %% [markdown]
r"""
Does it matter? We fit polynomials in both ways, and mark each against the true answer, worked out in exact fractions
with no rounding at all. For this picture, $M$ is the order. The lost digits are rounding errors, so the details will
differ from one computer to the next.

**Predict.** When `np.linalg.inv(Phi.T @ Phi)` leaves no correct digit in the weights, how will numpy let you know?
"""

# %%
explorers.lost_digits()

# %% [markdown]
r"""
**Try this**

1. Step the order up from 0. How fast does each method lose digits? When can you first *see* the damage?
2. At order 14, raise $N$ to 100. Do more data help?

<details><summary>Answers</summary>

1. The inverse loses about one and a half digits for each order, twice as many as the solver, because squaring $\kappa$
   doubles its logarithm. The curves agree up to order 10 or so. By order 13 the inverse has nothing left, while the
   solver still has about seven digits. As a rule numpy says nothing: it objects only if it meets an exact zero.
2. No. This is not overfitting, which both methods share. It comes from the powers of $x$ being so alike, and they
   are just as alike at a hundred points.

Using `np.linalg.solve` on the normal equations does not rescue the weights, since the harm is done in forming
$\boldsymbol{\Phi}^\top \boldsymbol{\Phi}$. Reason with equation 22, and compute with `np.linalg.lstsq` or our solver.

</details>
"""

# %% [markdown]
r"""
## What the bias does

One weight is unlike the others: $w_0$, whose basis function is the constant 1. Pull it out of the sum in (19):

$$E_D(\mathbf{w}) = \frac{1}{2} \sum_{n=1}^{N} \Bigl( t_n - w_0 - \sum_{j=1}^{M-1} w_j \phi_j(\mathbf{x}_n) \Bigr)^2 . \tag{25}$$

The derivative with respect to $w_0$ is minus the sum of the residuals. Set it to zero, and divide by $N$:

$$w_0 = \bar{t} - \sum_{j=1}^{M-1} w_j \overline{\phi_j} , \qquad \bar{t} = \frac{1}{N} \sum_{n=1}^{N} t_n , \qquad \overline{\phi_j} = \frac{1}{N} \sum_{n=1}^{N} \phi_j(\mathbf{x}_n) . \tag{26}$$

The other $M - 1$ terms supply some average height, and the bias makes up the difference from the average target.
So **with a bias, the residuals average to zero**.
"""

# %% tags=["skip"]
print(f"equation 26 gives {t.mean() - Phi[:, 1:].mean(axis=0) @ w[1:]:.3f}, and w0 is {w[0]:.3f}")

# %% [markdown] tags=["skip"]
r"""
> **With the slides open?** The sentence after equation 26 runs the basis functions up to $N - 1$. That should be $M - 1$.
"""

# %% [markdown]
r"""
Why should we care? Because the zero of a scale is often arbitrary. Heights may be measured from the floor or from sea
level, and a sensible fit should not mind which.

Below we add the same number to every target, and fit twice: with the whole design matrix, and with its column of ones
struck out.

**Predict.** Add 3 to every target. Which of the weights change, and by how much?
"""

# %%
explorers.shift_targets()

# %% [markdown]
r"""
**Try this**

1. Slide the shift from 0 to 5, and watch the table.
2. Why is the fit without $w_0$ so bad near $x = 0$?
3. Reset, and switch to Gaussians with $M = 6$. Compare $s = 0.06$ with $s = 0.2$.

<details><summary>Answers</summary>

1. Only $w_0$ changes, and by exactly the shift. The curve rides up with the data and keeps its shape, so its residuals
   stay as they were.
2. Every remaining power is zero at $x = 0$, so the curve is pinned to the origin wherever the data go.
3. Narrow bumps cannot hold the curve up, and it sags between them. Wide ones can add up to something nearly flat, so
   they do a fair imitation of a bias.

</details>
"""

# %% [markdown]
r"""
## How much noise?

One parameter remains. Put $\mathbf{w}_\text{ML}$ into (18), and differentiate with respect to $\beta$. That gives
$N / 2\beta - E_D(\mathbf{w}_\text{ML})$, which falls from positive to negative as $\beta$ grows. At the peak,

$$\frac{1}{\beta_\text{ML}} = \frac{1}{N} \sum_{n=1}^{N} \bigl( t_n - \mathbf{w}_\text{ML}^\top \boldsymbol{\phi}(\mathbf{x}_n) \bigr)^2 . \tag{27}$$

The estimate of the noise variance is the mean squared residual. What else could it be? Yet for our five-parameter fit
it is well below the true $\sigma^2 = 0.09$.
"""

# %%
print(f"equation 27: {np.mean((t - Phi @ w) ** 2):.3f}")
print(f"the library: {1 / solvers.noise_precision(Phi, t, w):.3f}")

# %% [markdown]
r"""
That is more than bad luck. The weights were tuned to these very points, and each of the $M$ soaks up one point's worth
of noise. If the model can represent the true curve, and its columns are independent, then on average over samples

$$\mathbb{E}\Bigl[ \frac{1}{\beta_\text{ML}} \Bigr] = \frac{N - M}{N} \, \sigma^2 .$$

To test this we need a truth that every model contains, so take a constant, and 20,000 samples of ten points.
"""

# %%
samples = 1 + 0.3 * np.random.default_rng(0).standard_normal((10, 20_000))    # one in each column

for M in (1, 2, 5, 8, 10):
    design = basis.design("polynomial", x, M)
    residuals = samples - design @ solvers.least_squares(design, samples)
    share = np.mean(residuals**2) / 0.3**2
    print(f"M = {M:2}:  estimate / truth = {share:.2f}    (N - M)/N = {(10 - M) / 10:.2f}")

# %% [markdown] tags=["continues"]
r"""
Dividing by $N - M$ in (27) puts that right. A model too stiff for the truth errs the other way, by counting its own
misfit as noise.
"""

# %% [markdown] tags=["skip"]
r"""
<details><summary>Where the factor (N − M)/N comes from</summary>

Let the targets be $\mathsf{t} = \boldsymbol{\Phi}\mathbf{w}_\text{true} + \boldsymbol{\varepsilon}$, and write
$\mathbf{P} = \boldsymbol{\Phi}\boldsymbol{\Phi}^\dagger$. Because $\boldsymbol{\Phi}^\dagger \boldsymbol{\Phi} = \mathbf{I}$,
the true curve cancels from the residuals:

$$\mathsf{t} - \boldsymbol{\Phi}\mathbf{w}_\text{ML} = (\mathbf{I} - \mathbf{P}) \, \mathsf{t} = (\mathbf{I} - \mathbf{P}) \, \boldsymbol{\varepsilon} .$$

From (24), $\mathbf{P}^\top = \mathbf{P}$ and $\mathbf{P}^2 = \mathbf{P}$, so the sum of their squares is
$\boldsymbol{\varepsilon}^\top (\mathbf{I} - \mathbf{P}) \, \boldsymbol{\varepsilon}$. On average
$\varepsilon_m \varepsilon_n$ is $\sigma^2$ if $m = n$ and zero otherwise, so only the diagonal counts, and the
average is $\sigma^2 \operatorname{tr}(\mathbf{I} - \mathbf{P})$. A trace is unchanged when its two factors swap places:

$$\operatorname{tr} \mathbf{P} = \operatorname{tr}(\boldsymbol{\Phi}\boldsymbol{\Phi}^\dagger) = \operatorname{tr}(\boldsymbol{\Phi}^\dagger \boldsymbol{\Phi}) = M .$$

That leaves $(N - M) \, \sigma^2$, which (27) divides by $N$. Lesson 5 turns this into a picture.

</details>

> **With the slides open?** Their equation 27 has a plain $\mathbf{w}$, but it is $\mathbf{w}_\text{ML}$ that goes in.
> They do not mention the factor $(N - M)/N$.
"""

# %% [markdown]
r"""
## The same fit in scikit-learn

scikit-learn calls this `LinearRegression`. It keeps $w_0$ apart, as `intercept_`, so we hand it
$\boldsymbol{\Phi}$ without the column of ones. Inside, it subtracts the means, fits the other weights, and recovers
$w_0$ by equation 26.
"""

# %%
from sklearn.linear_model import LinearRegression

model = LinearRegression().fit(Phi[:, 1:], t)
theirs = np.append(model.intercept_, model.coef_)

print("scikit-learn:", theirs.round(3))
print("ours:        ", w.round(3), "  equal:", np.allclose(theirs, w))

# %% [markdown] tags=["continues"]
r"""
[Lesson 6](06_regularisation.ipynb) adds a penalty of strength $\lambda$; today's fit is the case $\lambda = 0$.
scikit-learn calls the strength `alpha`. That is $\lambda$ in `Ridge` but $\lambda / 2N$ in `Lasso`, and neither
penalises the intercept.
"""

# %% [markdown]
r"""
## Summary

- Under squared loss, the best prediction is the **conditional mean** (16).
- With Gaussian noise, **maximum likelihood is least squares**, for any basis.
- The gradient (20) is linear in $\mathbf{w}$, so setting it to zero gives the **normal equations**, with solution
  $\mathbf{w}_\text{ML} = \boldsymbol{\Phi}^\dagger \mathsf{t}$. Compute it without forming
  $\boldsymbol{\Phi}^\top \boldsymbol{\Phi}$, which doubles the loss of digits.
- The **bias** (26) makes the residuals average to zero, and absorbs any shift in the targets.
- The **noise variance** (27) is the mean squared residual. It is too small on average, by the factor $(N - M)/N$
  if the model contains the truth.

**Practise:** [exercises for this lesson](exercises/04_least_squares.ipynb).
**Next:** what is *normal* about the normal equations? [5 · The geometry of least squares](05_geometry.ipynb).
"""
