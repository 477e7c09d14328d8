# %% [markdown]
r"""
# 10 · Choosing complexity

Regularisation spared us the choice of $M$, and handed us the choice of $\lambda$ instead. So far we have made it by
peeping at the true curve. How do you choose when all you have is the data?

**By the end you will be able to**

- choose $M$ and $\lambda$ by cross-validation, and get leave-one-out from a single fit;
- split the test error into bias, variance and noise;
- derive the evidence, and maximise it to find $\alpha$ and $\beta$;
- say what happens when there are far more parameters than points.

**Time:** about 90 minutes, with a natural break before the evidence. **Slides:** this answers the question that Corona
leaves open after equation 35; see also Bishop, §1.3, §3.2, §3.4 and §3.5. Here $M$ counts parameters.
"""

# %% tags=["skip"]
import numpy as np

from lecture_lib import basis, bayes, data, explorers, selection, solvers

# %% [markdown]
r"""
## Training error cannot choose

Here are $N = 25$ points, with noise $\sigma = 0.3$, and a model with $M = 20$: a constant and 19 narrow Gaussians.
Which $\lambda$ would the training error pick? Always $\lambda = 0$, since least squares is by definition the fit with
the least training error. Among nested models it always picks the largest, too. It is marking its own homework.
"""

# %% tags=["continues"]
explorers.training_against_test()

# %% [markdown]
r"""
## Validation is not testing

The remedy is to score each candidate on points that it was not fitted to. Data can do three jobs, and a point that has
done one is spoilt for the next.

- The **training set** fixes the weights $\mathbf{w}$ of each candidate.
- The **validation set** chooses among the candidates: $M$, $s$, $\lambda$, the basis.
- The **test set** says how good the final choice is, *once*.

Our candidates will be 23 values of $\lambda$. They are evenly spaced in $\ln\lambda$, because it is ratios that matter.
"""

# %%
def design(x, M=20):
    return basis.design("gaussian", x, M, s=0.05)

x, t = data.sinusoid(25, seed=2)
Phi, N = design(x), len(t)
lams = np.exp(np.arange(-8, 3.5, 0.5))

# %% [markdown]
r"""
Why not report the winner's validation error, and save ourselves a test set? Because choosing is a kind of fitting. The
winner won partly on merit and partly by luck, and the luck will not come again. Let us choose with five validation
points, a thousand times over.
"""

# %%
W = solvers.ridge_path(Phi, t, lams)                    # a row of weights for each λ

def mse(x_new, t_new):
    return np.mean((W @ design(x_new).T - t_new) ** 2, axis=1)

test = mse(*data.sinusoid(100_000, seed=1000, spacing="random"))
scores = np.array([mse(*data.sinusoid(5, seed=2000 + i, spacing="random")) for i in range(1000)])

print(f"the winner's error on the points that chose it: {scores.min(axis=1).mean():.3f}")
print(f"the winner's error on fresh points:             {test[scores.argmin(axis=1)].mean():.3f}")

# %% [markdown] tags=["continues"]
r"""
These are mean squared errors, so the true curve itself would score $\sigma^2 = 0.09$. The validation score tells us that
we are nearly perfect, and we are not.
"""

# %% [markdown]
r"""
## Cross-validation

With 25 points, a validation set is either too small to trust or too large to spare. So let the points take turns.
**$k$-fold cross-validation** deals them at random into $k$ **folds**. In each round one fold is held out and predicted
from the rest. After $k$ rounds every point has been predicted once, by a fit that never saw it.
"""

# %%
def cross_validation_error(lam, k=5):
    misses = np.empty(N)
    for out in selection.folds(N, k):                   # the rows held out in this round
        w = solvers.ridge(np.delete(Phi, out, axis=0), np.delete(t, out), lam)
        misses[out] = t[out] - Phi[out] @ w
    return np.sqrt(np.mean(misses**2))

print("by hand, 5-fold: ln λ =", np.log(min(lams, key=cross_validation_error)).round(1))
print("library, 5-fold: ln λ =", np.log(selection.cross_validate(Phi, t, lams).best_lam).round(1))

# %% [markdown] tags=["continues"]
r"""
The $k$ fits have now done their job. Throw them away, and refit to *all* the points with the $\lambda$ that they chose.
"""

# %% [markdown]
r"""
## The folds, live

On the left is one round, and under it the whole rota: a row for each round, with the held-out points as diamonds. After
round $k$ the rota starts again.

On the right each fold draws its own curve of error against $\ln\lambda$. The black curve pools them, and the star marks
its lowest point. The purple test error is what we should like to know, and what cross-validation is never shown.

**Predict.** If each of the five folds chose $\lambda$ by itself, would they agree? And will the black curve lie above the
purple one or below it?
"""

# %%
explorers.cross_validation()

# %% [markdown]
r"""
**Try this**

1. Step through rounds 1 to 5, and watch the bold orange curve. Where is its lowest point each time?
2. At small $\lambda$, cross-validation is far gloomier than the test error. Set $\lambda = 0$ and step through the rounds to see why.
3. Step through the samples. When the star misses the lowest test error, how much does that cost?

<details><summary>Answers</summary>

1. Anywhere from $\ln\lambda = -5.5$ to $0.5$. One small validation set is a poor judge. Pooled, they choose $-0.5$, and
   so would the test error.
2. Each round fits only 20 points, with gaps where the others were, and 20 unpenalised weights run wild in the gaps.
   Cross-validation scores a fit to *fewer* points than you have, so it tends to be pessimistic. A larger $k$ takes away
   fewer points but costs more fits; five or ten is the usual bargain.
3. Usually little, for the valley is broad. The star's test error is typically within 0.01 of the best on offer. Sample 10
   is the unlucky one: it chooses $\ln\lambda = -4$, and pays about 0.03.

</details>
"""

# %% [markdown]
r"""
## Leave-one-out, from one fit

Take $k = N$ and each fold is a single point. That sounds like $N$ fits for every $\lambda$, but for ridge one is enough.
By equation 33 the fitted values are linear in the targets:

$$\mathsf{y} = \mathbf{H}\,\mathsf{t}, \qquad \mathbf{H} = \boldsymbol{\Phi} \bigl( \lambda \mathbf{I} + \boldsymbol{\Phi}^\top \boldsymbol{\Phi} \bigr)^{-1} \boldsymbol{\Phi}^\top .$$

$\mathbf{H}$ is the **hat matrix**; at $\lambda = 0$ it is the projection of [lesson 5](05_geometry.ipynb). Its diagonal
entry $H_{nn}$ is the **leverage** of point $n$: raise $t_n$ by one, and the curve at $x_n$ rises by $H_{nn}$.

Write $y_n^{-}$ for the prediction at $x_n$ of the fit that leaves point $n$ out. Then, exactly,

$$t_n - y_n^{-} = \frac{t_n - y_n}{1 - H_{nn}} .$$

A training residual is too small because the point has pulled the curve towards itself. Dividing by $1 - H_{nn}$ undoes
the pull.
"""

# %% [markdown] tags=["skip"]
r"""
<details><summary>Derivation: put the point back where it does no harm</summary>

Take $\lambda > 0$, so that each fit is unique, and let $\mathbf{w}^{-}$ be the ridge fit without point $n$. Now put the
point back, but with its target changed from $t_n$ to $y_n^{-}$, so that it lies on the curve. Call the altered targets
$\tilde{\mathsf{t}}$. Their regularised error is

$$\underbrace{\frac{1}{2} \sum_{m \ne n} \bigl( t_m - \mathbf{w}^\top \boldsymbol{\phi}(x_m) \bigr)^2 + \frac{\lambda}{2} \lVert \mathbf{w} \rVert^2}_{\text{least at } \mathbf{w}^{-}} \; + \; \underbrace{\frac{1}{2} \bigl( y_n^{-} - \mathbf{w}^\top \boldsymbol{\phi}(x_n) \bigr)^2}_{\text{zero at } \mathbf{w}^{-}} .$$

Both parts are least at $\mathbf{w}^{-}$, so $\mathbf{w}^{-}$ is also the ridge fit to all $N$ altered targets. That problem has
the same inputs as the original, and so the same $\mathbf{H}$. Its fitted value at $x_n$ is therefore

$$y_n^{-} = (\mathbf{H} \tilde{\mathsf{t}})_n = (\mathbf{H} \mathsf{t})_n + H_{nn} (y_n^{-} - t_n) = y_n - H_{nn} (t_n - y_n^{-}) .$$

Subtract both sides from $t_n$ and collect terms:

$$(1 - H_{nn}) (t_n - y_n^{-}) = t_n - y_n .$$

We may divide by $1 - H_{nn}$. If $d_i$ are the singular values of $\boldsymbol{\Phi}$, the non-zero eigenvalues of
$\mathbf{H}$ are $d_i^2 / (d_i^2 + \lambda)$, all below one, and no diagonal entry of a symmetric matrix exceeds its largest
eigenvalue. Since $\lambda$ changes only those eigenvalues, one singular value decomposition serves every $\lambda$.

The lasso has no such formula, because its fitted values are not linear in $\mathsf{t}$.

</details>
"""

# %% [markdown]
r"""
Too good to be true? Set it against 25 honest refits.
"""

# %%
lam = 0.1
H = Phi @ np.linalg.solve(lam * np.eye(20) + Phi.T @ Phi, Phi.T)
misses = (t - H @ t) / (1 - np.diag(H))

print(f"one fit: {np.sqrt(np.mean(misses**2)):.5f}")
print(f"25 fits: {cross_validation_error(lam, k=N):.5f}")

# %% [markdown] tags=["continues"]
r"""
It is now cheap to choose $M$ and $\lambda$ together: find the best $\lambda$ for each $M$, and compare. Too few basis
functions cannot be rescued. Too many do little harm, because $\lambda$ rises to restrain them.
"""

# %%
for M in (5, 10, 20, 40, 80):
    loo = selection.leave_one_out(design(x, M), t, lams)
    print(f"M = {M:2}:  best ln λ = {np.log(loo.best_lam):4.1f},  RMS error {loo.rms.min():.2f}")

# %% [markdown]
r"""
## Bias and variance

Why is there a valley at all? Imagine repeating the whole experiment. Each data set $\mathcal{D}$ gives its own curve
$y(x; \mathcal{D})$, and these scatter about an **average fit**, $\bar{y}(x) = \mathbb{E}_\mathcal{D}[y(x; \mathcal{D})]$.

A new target is $t = h(x) + \epsilon$, where $h$ is the true curve and $\epsilon$ is fresh noise. Our miss comes in three steps:

$$y - t = \underbrace{(\bar{y} - h)}_{\text{the average is off}} + \underbrace{(y - \bar{y})}_{\text{this fit is not the average}} - \underbrace{\epsilon}_{\text{the target is off}} .$$

Square it, and average over $\mathcal{D}$ and $\epsilon$. The first step is a constant. The other two have mean zero, and are
independent because the new noise played no part in the fit. So all three cross terms vanish:

$$\mathbb{E}\bigl[ (y - t)^2 \bigr] = \underbrace{(\bar{y} - h)^2}_{\text{bias}^2} + \underbrace{\mathbb{E}_\mathcal{D}\bigl[ (y - \bar{y})^2 \bigr]}_{\text{variance}} + \underbrace{\sigma^2}_{\text{noise}} .$$

This holds at each $x$, and so for the average over $x$. (This **bias** has nothing to do with the bias weight $w_0$.)
"""

# %% [markdown]
r"""
We know the true curve, so we really can repeat the experiment. Keep the 25 inputs and draw the noise 2,000 times. The
last line knows nothing of the decomposition: it just scores each fit on new noisy targets.
"""

# %%
rng = np.random.default_rng(0)
grid = np.linspace(0, 1, 101)
h = np.sin(2 * np.pi * grid)

T = np.sin(2 * np.pi * x)[:, None] + 0.3 * rng.standard_normal((N, 2000))   # a column per data set
Y = (design(grid) @ solvers.ridge(Phi, T, lam=1.0)).T                       # a row per fitted curve

bias2 = np.mean((Y.mean(axis=0) - h) ** 2)
variance = np.mean(Y.var(axis=0))
fresh = h + 0.3 * rng.standard_normal(Y.shape)

print(f"bias² {bias2:.3f} + variance {variance:.3f} + noise 0.090 = {bias2 + variance + 0.09:.3f}")
print(f"measured test error: {np.mean((Y - fresh) ** 2):.3f}")

# %% [markdown]
r"""
## The trade, live

On the left, the spread of the thin curves is the variance, and the green gap between their average and the sine is the
bias. On the right the three terms are stacked. The purple squares are measured separately, on fresh targets: if the
algebra is right they must sit on top of the stack, give or take a little sampling error.

**Predict.** With almost no penalty, every single fit is a poor one. What does the *average* of 400 poor fits look like?
"""

# %%
explorers.bias_variance()

# %% [markdown]
r"""
**Try this**

1. Slide $\ln\lambda$ from one end to the other. Does the best model have no bias?
2. Set $\lambda = 0$ and note the variance. Double $N$, and double it again. Then halve the noise. Can you guess the formula?
3. Reset, and set $M = 5$. Can any $\lambda$ help?

<details><summary>Answers</summary>

1. No. With little penalty the average fit lies on the sine, but you only ever get one fit, not the average. The error is
   least near $\ln\lambda = -0.5$, where a little bias has bought a large cut in variance.
2. It goes 0.072, 0.035, 0.018, and half the noise quarters it: about $\sigma^2 M / N$. At the training inputs that is
   exact. There $\mathsf{y} - \bar{\mathsf{y}} = \mathbf{H} \boldsymbol{\epsilon}$, and a projection onto $M$ dimensions keeps
   $\sigma^2$ of noise for each, to be shared among $N$ points.
3. No. Four narrow bumps cannot make a sine, so the error is mostly bias, and a penalty is no cure for that.

</details>

The decomposition explains the valley but cannot find it for you: it needs the true curve, and many data sets.
"""

# %% [markdown]
r"""
## The evidence

There is a way to choose that holds nothing out. In [lesson 9](09_bayesian_prediction.ipynb) a model was a recipe for
data: draw weights from the prior, with precision $\alpha$, then add noise with precision $\beta$. So ask how probable the
recipe makes the targets that we saw:

$$p(\mathsf{t} \mid \alpha, \beta) = \int p(\mathsf{t} \mid \mathbf{w}, \beta) \, p(\mathbf{w} \mid \alpha) \, \mathrm{d}\mathbf{w} .$$

This is the **evidence**, or **marginal likelihood**: the denominator in Bayes' theorem. Maximum likelihood judges a model
by its *best* weights. The evidence judges it by the *average* over all the weights that it thought plausible.

That is why it does not simply favour the largest model. Every model has a total probability of one to share among all
possible targets. A stiff model stakes it on a few, and loses if ours is not among them. A very flexible one covers
everything, thinly. The winner is flexible enough, and no more.
"""

# %% [markdown]
r"""
## Fit, and Occam's factor

The integrand is Gaussian in $\mathbf{w}$, so the integral can be done exactly. Recall that the posterior has covariance
$\mathbf{S} = (\alpha \mathbf{I} + \beta \boldsymbol{\Phi}^\top \boldsymbol{\Phi})^{-1}$ and mean $\mathbf{m} = \beta \mathbf{S} \boldsymbol{\Phi}^\top \mathsf{t}$. Then

$$\ln p(\mathsf{t} \mid \alpha, \beta) = \underbrace{\frac{N}{2} \ln \frac{\beta}{2\pi} - \frac{\beta}{2} \lVert \mathsf{t} - \boldsymbol{\Phi} \mathbf{m} \rVert^2}_{\text{fit}} \; \underbrace{ - \; \frac{\alpha}{2} \lVert \mathbf{m} \rVert^2 + \frac{1}{2} \ln \lvert \alpha \mathbf{S} \rvert}_{\text{log of Occam's factor}} .$$

The fit is the log likelihood of $\mathbf{m}$. The rest is never positive. It charges for weights that the prior finds large,
and for fine tuning: $\lvert \alpha \mathbf{S} \rvert^{1/2}$ is the posterior's volume as a fraction of the prior's.
"""

# %%
alpha, beta = 4.0, 11.0
S = np.linalg.inv(alpha * np.eye(20) + beta * Phi.T @ Phi)
m = beta * S @ Phi.T @ t

fit = N / 2 * np.log(beta / (2 * np.pi)) - beta / 2 * np.sum((t - Phi @ m) ** 2)
occam = -alpha / 2 * m @ m + np.linalg.slogdet(alpha * S).logabsdet / 2
print(f"by hand: {fit + occam:.3f}    library: {bayes.log_evidence(Phi, t, alpha, beta):.3f}")

# %% [markdown] tags=["skip"]
r"""
<details><summary>Derivation: complete the square</summary>

Multiply the Gaussian likelihood by the Gaussian prior, keeping their constants, since this time the constants are the point:

$$p(\mathsf{t} \mid \alpha, \beta) = \Bigl( \frac{\beta}{2\pi} \Bigr)^{N/2} \Bigl( \frac{\alpha}{2\pi} \Bigr)^{M/2} \int e^{-F(\mathbf{w})} \, \mathrm{d}\mathbf{w}, \qquad F(\mathbf{w}) = \frac{\beta}{2} \lVert \mathsf{t} - \boldsymbol{\Phi} \mathbf{w} \rVert^2 + \frac{\alpha}{2} \lVert \mathbf{w} \rVert^2 .$$

$F$ is quadratic. Its gradient, $\mathbf{S}^{-1} \mathbf{w} - \beta \boldsymbol{\Phi}^\top \mathsf{t}$, vanishes at $\mathbf{m}$, and
its matrix of second derivatives is $\mathbf{S}^{-1}$. So its Taylor series about $\mathbf{m}$ stops after two terms:

$$F(\mathbf{w}) = F(\mathbf{m}) + \frac{1}{2} (\mathbf{w} - \mathbf{m})^\top \mathbf{S}^{-1} (\mathbf{w} - \mathbf{m}) .$$

The second term is the exponent of a Gaussian with covariance $\mathbf{S}$, whose integral we know:

$$\int e^{-F(\mathbf{w})} \, \mathrm{d}\mathbf{w} = e^{-F(\mathbf{m})} \, (2\pi)^{M/2} \lvert \mathbf{S} \rvert^{1/2} .$$

The powers $(2\pi)^{M/2}$ cancel, and $\alpha^{M} \lvert \mathbf{S} \rvert = \lvert \alpha \mathbf{S} \rvert$. Taking logarithms gives

$$\ln p(\mathsf{t} \mid \alpha, \beta) = \frac{N}{2} \ln \frac{\beta}{2\pi} - F(\mathbf{m}) + \frac{1}{2} \ln \lvert \alpha \mathbf{S} \rvert ,$$

which is the formula above. Let $d_1^2, \dots, d_M^2$ be the eigenvalues of $\boldsymbol{\Phi}^\top \boldsymbol{\Phi}$. Those of
$\alpha \mathbf{S}$ are $\alpha / (\alpha + \beta d_i^2)$, none above one, so the last term is never positive. A direction that the
data cannot see has $d_i = 0$, and costs nothing.

For a second opinion, note that $\mathsf{t} = \boldsymbol{\Phi} \mathbf{w} + \boldsymbol{\epsilon}$ is a sum of independent
Gaussians. So the evidence is also $\mathcal{N}(\mathsf{t} \mid \mathbf{0}, \; \alpha^{-1} \boldsymbol{\Phi} \boldsymbol{\Phi}^\top + \beta^{-1} \mathbf{I})$.

</details>
"""

# %% [markdown]
r"""
## The evidence, live

The middle panel shows the fit for every $M$, the grey charge that Occam's factor deducts, and the log evidence that is left.
Its title does the sum for your $M$. On the right is a map of the evidence over $\alpha$ and $\beta$, darker where it is
higher; its title gives the height and place of the summit.

Only differences matter. A gap of 1 in the log evidence is a factor of $e$, and no more than a hint. A gap of 5 is a factor of
about 150.

**Predict.** We start with polynomials. Going from a line ($M = 2$) to a parabola ($M = 3$) gives the model more freedom. Does
the evidence rise or fall?
"""

# %%
explorers.evidence()

# %% [markdown]
r"""
**Try this**

1. Step $M$ up from 1. Where does the evidence dip, and where does it peak?
2. At $M = 4$, move $\ln\alpha$ to $-12$, then to $0$. Why is each worse? Which $M$ wins at $0$?
3. Switch to Gaussians with $M = 20$, and steer the dot onto the star. Is there still a peak in $M$?

<details><summary>Answers</summary>

1. It dips at $M = 3$. The sine is antisymmetric about $x = \frac{1}{2}$, so a square term adds little to the fit, yet must be
   paid for. It leaps at the cubic, $M = 4$, and then sinks slowly. Most samples choose 4 or 5.
2. At $-12$ the fit is as good, but so vague a prior is charged more. At $0$ the prior forbids the large weights that a cubic
   needs, and $M = 11$ wins. The evidence judges the basis *and the prior* together.
3. Hardly: from $M = 13$ on it is level to within 1. As with leave-one-out, it is enough to have enough basis functions.
   The summit, $-13.5$, beats the cubic's $-18.5$: these targets look more like a sum of bumps with modest weights.

</details>
"""

# %% [markdown]
r"""
## Maximising the evidence

To find the summit, set the derivatives of the log evidence to zero. With $d_i^2$ for the eigenvalues of
$\boldsymbol{\Phi}^\top \boldsymbol{\Phi}$, and $\lambda = \alpha / \beta$ as in [lesson 6](06_regularisation.ipynb),

$$\frac{1}{\alpha} = \frac{\lVert \mathbf{m} \rVert^2}{\gamma}, \qquad \frac{1}{\beta} = \frac{\lVert \mathsf{t} - \boldsymbol{\Phi} \mathbf{m} \rVert^2}{N - \gamma}, \qquad \text{where} \quad \gamma = \sum_{i=1}^{M} \frac{d_i^2}{d_i^2 + \lambda} .$$

Each term of $\gamma$ is near 1 for a direction in weight space that the data settle, and near 0 for one left to the prior. So
$\gamma$ is the **effective number of parameters**. It is also the sum of the leverages, the trace of $\mathbf{H}$.

Both equations now read as plain variances. The prior's is the mean square of the weights that are really in use. The noise's is the
mean squared residual, but over $N - \gamma$ where maximum likelihood had $N$: the fit has already swallowed
$\gamma$ points' worth of noise.
"""

# %% [markdown] tags=["skip"]
r"""
<details><summary>Derivation: the two derivatives</summary>

Write the determinant as a product of eigenvalues, and keep $F$ from the last derivation:

$$\ln p(\mathsf{t} \mid \alpha, \beta) = \frac{N}{2} \ln \frac{\beta}{2\pi} - F(\mathbf{m}) + \frac{1}{2} \sum_{i=1}^{M} \ln \frac{\alpha}{\alpha + \beta d_i^2} .$$

The mean $\mathbf{m}$ moves when $\alpha$ or $\beta$ does. But $\mathbf{m}$ minimises $F$, so the gradient there is zero and that
movement contributes nothing. We may differentiate as though $\mathbf{m}$ stood still:

$$\begin{aligned}
\frac{\partial \ln p}{\partial \alpha} &= -\frac{1}{2} \lVert \mathbf{m} \rVert^2 + \frac{1}{2} \sum_i \Bigl( \frac{1}{\alpha} - \frac{1}{\alpha + \beta d_i^2} \Bigr) = \frac{1}{2} \Bigl( \frac{\gamma}{\alpha} - \lVert \mathbf{m} \rVert^2 \Bigr), \\
\frac{\partial \ln p}{\partial \beta} &= \frac{N}{2\beta} - \frac{1}{2} \lVert \mathsf{t} - \boldsymbol{\Phi} \mathbf{m} \rVert^2 - \frac{1}{2} \sum_i \frac{d_i^2}{\alpha + \beta d_i^2} = \frac{1}{2} \Bigl( \frac{N - \gamma}{\beta} - \lVert \mathsf{t} - \boldsymbol{\Phi} \mathbf{m} \rVert^2 \Bigr) .
\end{aligned}$$

Both use $\gamma = \sum_i \beta d_i^2 / (\alpha + \beta d_i^2)$. Setting them to zero gives the two equations.

A full Bayesian would put priors on $\alpha$ and $\beta$ and integrate them out too. Taking their best values instead is called
**empirical Bayes**, and is a good approximation when the summit is sharp.

</details>
"""

# %% [markdown]
r"""
The right-hand sides depend on $\alpha$ and $\beta$ too, so we guess, update and repeat. Nobody tells this loop that the noise
is 0.3.
"""

# %%
d2 = np.linalg.eigvalsh(Phi.T @ Phi)
alpha, beta = 1.0, 1.0

for _ in range(50):
    m = solvers.ridge(Phi, t, alpha / beta)
    gamma = np.sum(d2 / (d2 + alpha / beta))
    alpha, beta = gamma / (m @ m), (N - gamma) / np.sum((t - Phi @ m) ** 2)

best = selection.maximise_evidence(Phi, t)
print(f"by hand: ln λ = {np.log(alpha / beta):.2f}, noise {beta**-0.5:.2f}, γ = {gamma:.1f}")
print(f"library: ln λ = {np.log(best.lam):.2f}, noise {best.beta**-0.5:.2f}, γ = {best.gamma:.1f}")

# %% [markdown] tags=["continues"]
r"""
The loop climbs a nearby peak, and there can be several; the library compares them all. The highest may even be at
$\alpha = \infty$, which says that this basis explains the targets no better than pure noise does.
"""

# %% [markdown]
r"""
## Which method wins?

Let each choose $\lambda$ for 200 samples, and average the RMS test errors. The last entry cheats: it looks at the test set.
"""

# %%
x_test, t_test = data.sinusoid(1000, seed=1000, spacing="random")
Phi_test, results = design(x_test), []

for seed in range(200):
    t_new = data.sinusoid(N, seed=seed)[1]
    chosen = [0, selection.cross_validate(Phi, t_new, lams).best_lam,
              selection.leave_one_out(Phi, t_new, lams).best_lam,
              selection.maximise_evidence(Phi, t_new).lam]
    W = solvers.ridge_path(Phi, t_new, [*chosen, *lams])
    errors = np.sqrt(np.mean((W @ Phi_test.T - t_test) ** 2, axis=1))
    results.append([*errors[:4], errors.min()])

names = ["training error", "5-fold", "leave-one-out", "evidence", "cheating"]
means = np.mean(results, axis=0)
print(",  ".join(f"{name} {mean:.3f}" for name, mean in zip(names, means, strict=True)))

# %% [markdown]
r"""
All three honest methods come close to cheating, and well ahead of the training error. So choose among them on other grounds.

- **Cross-validation** asks how well a model predicts. It works for any method and any measure of error, and assumes only
  that new points resemble the held-out ones.
- **The evidence** asks how probable a model made the data. It gives you the noise level too, and so error bars. But you
  must be able to do the integral, and the prior and the noise model must be about right.

Mind that word *resemble*. Random folds test how well you *fill gaps*. If you mean to *forecast*, hold out the end of the record
instead, as [lesson 11](11_your_own_data.ipynb) does. And whichever method chooses, it takes untouched points to say how well
it chose.
"""

# %% [markdown]
r"""
## More parameters than points

Large neural networks often have more parameters than data, fit every point, and still predict well. Can a linear model do that?

Once $M > N$, endlessly many weight vectors fit exactly, and we need a rule for picking one. Take the *shortest*. It is what
the pseudo-inverse gives, and the limit of ridge as $\lambda \to 0$. If the rows of $\boldsymbol{\Phi}$ are independent,

$$\mathbf{w} = \boldsymbol{\Phi}^\top \bigl( \boldsymbol{\Phi} \boldsymbol{\Phi}^\top \bigr)^{-1} \mathsf{t} .$$

(It fits exactly. Any other exact fit adds a vector at right angles to the rows, and so to $\mathbf{w}$, and is longer.)

For an endless supply of basis functions, take **random cosines**, $\phi_j(x) = \cos(\omega_j x + b_j)$, with frequencies
$\omega_j$ drawn from $\mathcal{N}(0, 20^2)$ and random phases $b_j$.
"""

# %%
x, t = data.sinusoid(15)
Phi = basis.random_cosines(x, M=200)
w = Phi.T @ np.linalg.solve(Phi @ Phi.T, t)

print("an exact fit:", np.allclose(Phi @ w, t))
print("the library's choice:", np.allclose(w, solvers.least_squares(Phi, t)))

# %% [markdown]
r"""
## Double descent, live

There are $N = 15$ points, and $M$ runs to 200. Single fits vary enormously here, so the curves on the right are medians over
40 samples, each with its own noise and its own cosines. The left-hand panel shows one of them.

**Predict.** At $M = 15$ the curve passes through every point, and overfits badly. Will $M = 200$ be worse, the same or better?
"""

# %%
explorers.double_descent()

# %% [markdown]
r"""
**Try this**

1. Slide $M$ from 1 to 200. What does $\lVert \mathbf{w} \rVert$ do while the test error falls, spikes and falls again?
2. Go back to $M = 15$, and set $\ln\lambda = -4$. What becomes of the spike?
3. Return to $\lambda = 0$, and try the other bases. Does the error always come down again?

<details><summary>Answers</summary>

1. It peaks with the error. At $M = N$ just one $\mathbf{w}$ fits, and we must take it however huge. Each further column adds
   choice, so the shortest fit can only get shorter. Picking the shortest is regularisation by another name.
2. It vanishes. The spike is a symptom of having no penalty, and a small one cures it.
3. No. **Polynomials have no second descent**: the error climbs into the thousands. **Nor have the wide Gaussians**, which rise to
   1.2 and stay there. The narrow ones do spike and recover. It depends on whether short weights make a tame curve in
   that basis.

</details>
"""

# %% [markdown]
r"""
This fall, rise and fall is **double descent** (Belkin, Hsu, Ma and Mandal, 2019). Do not make too much of it. Here the second
descent ends near 0.41, no lower than the first, and a plain cubic scores 0.34. A curve through every point has still learnt
the noise; it has only learnt it calmly.

Nor does it contradict bias and variance, which is an identity. What fails is the assumption that variance must grow with $M$.
Counting parameters is a poor way to measure complexity.

## Summary

- Training error cannot choose. **Validation** data choose, and **test** data judge the choice, once.
- **Cross-validation** lets every point validate. For ridge, **leave-one-out** costs one fit: divide each residual by $1 - H_{nn}$.
- Expected test error is **bias² + variance + noise**. A penalty accepts some bias to be rid of more variance.
- The **evidence** is fit times Occam's factor. Maximising it sets $\alpha$ and $\beta$ from the training data alone.
- In practice: take plenty of basis functions, and let the data choose $\lambda$.

**Practise:** [exercises for this lesson](exercises/10_choosing_complexity.ipynb).
**Next:** leave the sine behind. [11 · Your own data](11_your_own_data.ipynb).
"""
