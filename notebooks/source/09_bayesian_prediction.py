# %% [markdown]
r"""
# 9 · Bayesian prediction

A prediction is more use with an error bar. But a dozen noisy points cannot pin down ten weights, and so far we have
picked one $\mathbf{w}$ and behaved as if it were the truth. What if we kept *all* the plausible weights, and let them vote?

**By the end you will be able to**

- state three principles for getting from data to predictions: maximum likelihood, MAP and Bayesian prediction;
- derive the posterior over the weights, and the predictive distribution of a new target;
- check whether a 95% band really holds 95% of new data, and say why it may not.

**Time:** about 55 minutes. **Slides:** Bekkers' three statistical learning principles. The derivations follow
Bishop, §3.3.
"""

# %% tags=["skip"]
import numpy as np

from lecture_lib import basis, bayes, data, explorers, solvers

# %% [markdown]
r"""
## Many curves fit

Here are twelve noisy points from our sine, at random inputs so that there are gaps. Each thin curve is made from the
same ten basis functions, and each is a reasonable account of the data.

Where there are points, the curves agree. In the gaps they do not, and an honest error bar ought to say so.
"""

# %% tags=["continues"]
explorers.plausible_curves()

# %% [markdown]
r"""
## One model, three principles

All three principles share one model. A target is the curve's value plus Gaussian noise of precision $\beta$:

$$p(t \mid x, \mathbf{w}, \beta) = \mathcal{N} \bigl( t \mid \mathbf{w}^\top \boldsymbol{\phi}(x), \beta^{-1} \bigr) .$$

They differ in what they do about not knowing $\mathbf{w}$. Each turns the training targets $\mathsf{t}$ into a **predictive
distribution** for a new target $t$. Its **95% band** is the mean $\pm 1.96$ standard deviations.

We shall use those twelve points, and $M = 10$ parameters: a constant and nine Gaussians.
To make the contest fair, all three are told the true $\beta = 1 / 0.3^2$.
"""

# %%
def design(x):
    return basis.design("gaussian", x, M=10, s=0.1)

x, t = data.sinusoid(12, noise=0.3, seed=0, spacing="random")
Phi = design(x)
beta = 1 / 0.3**2

# %% [markdown]
r"""
## Principle I: maximum likelihood

Choose the weights that make the data most probable, and plug them in:

$$\mathbf{w}_\text{ML} = \arg\max_\mathbf{w} \, p(\mathsf{t} \mid \mathbf{w}, \beta) , \qquad p(t \mid x, \mathsf{t}) \approx \mathcal{N} \bigl( t \mid \mathbf{w}_\text{ML}^\top \boldsymbol{\phi}(x), \beta^{-1} \bigr) .$$

This is least squares, from [lesson 4](04_least_squares.ipynb). The band allows for the noise and nothing else. Does it keep its promise?
We measure its **coverage**, the share of new targets that fall inside it.
"""

# %%
x_test, t_test = data.sinusoid(1000, noise=0.3, seed=1000, spacing="random")
Phi_test = design(x_test)

def coverage(mean, variance):
    return np.mean(np.abs(t_test - mean) < 1.96 * np.sqrt(variance))

w_ml = solvers.least_squares(Phi, t)
print(f"the 95% band holds {coverage(Phi_test @ w_ml, 1 / beta):.1%}")

# %% [markdown]
r"""
## Principle II: maximum a posteriori

Maximum likelihood has overfitted. So add the prior $p(\mathbf{w} \mid \alpha) = \mathcal{N}(\mathbf{w} \mid \mathbf{0}, \alpha^{-1} \mathbf{I})$, choose the weights that are most
probable *given the data*, and plug those in:

$$\mathbf{w}_\text{MAP} = \arg\max_\mathbf{w} \, p(\mathsf{t} \mid \mathbf{w}, \beta) \, p(\mathbf{w} \mid \alpha) , \qquad p(t \mid x, \mathsf{t}) \approx \mathcal{N} \bigl( t \mid \mathbf{w}_\text{MAP}^\top \boldsymbol{\phi}(x), \beta^{-1} \bigr) .$$

This is ridge with $\lambda = \alpha / \beta$, from [lesson 6](06_regularisation.ipynb). Our bumps have height 1 and our targets are about 1 in size, so
we expect weights of about 1, and take $\alpha = 1$.
"""

# %%
alpha = 1.0
w_map = solvers.ridge(Phi, t, alpha / beta)
print(f"the 95% band holds {coverage(Phi_test @ w_map, 1 / beta):.1%}")

# %% [markdown] tags=["continues"]
r"""
Much better, but still short. The band is as narrow far from the data as it is among them.
"""

# %% [markdown]
r"""
## Principle III: Bayesian prediction

Do not choose. Let every $\mathbf{w}$ make its prediction, and average them, each counting as much as the posterior believes
in it:

$$p(t \mid x, \mathsf{t}) = \int \underbrace{p(t \mid x, \mathbf{w}, \beta)}_{\text{what this curve predicts}} \; \underbrace{p(\mathbf{w} \mid \mathsf{t}, \alpha, \beta)}_{\text{how plausible it is}} \, \mathrm{d}\mathbf{w} .$$

There is no $\approx$ this time. Given the model, $\alpha$ and $\beta$, this is just the sum and product rules of probability. The
other two principles replace the posterior by a spike at a single point.

For most models the integral cannot be done exactly. For ours it can, in two steps: find the whole posterior, then
average over it.
"""

# %% [markdown]
r"""
## The posterior

The posterior is proportional to likelihood times prior. Take the logarithm, and keep what depends on $\mathbf{w}$:

$$
\begin{aligned}
\ln p(\mathbf{w} \mid \mathsf{t}, \alpha, \beta) &= -\frac{\beta}{2} \|\mathsf{t} - \boldsymbol{\Phi} \mathbf{w}\|^2 - \frac{\alpha}{2} \mathbf{w}^\top \mathbf{w} + \text{const} \\
&= -\frac{1}{2} \mathbf{w}^\top \bigl( \alpha \mathbf{I} + \beta \boldsymbol{\Phi}^\top \boldsymbol{\Phi} \bigr) \mathbf{w} + \mathbf{w}^\top \bigl( \beta \boldsymbol{\Phi}^\top \mathsf{t} \bigr) + \text{const} .
\end{aligned}
$$

Now do the same for a Gaussian with mean $\mathbf{m}$ and covariance $\mathbf{S}$:

$$-\frac{1}{2} (\mathbf{w} - \mathbf{m})^\top \mathbf{S}^{-1} (\mathbf{w} - \mathbf{m}) = -\frac{1}{2} \mathbf{w}^\top \mathbf{S}^{-1} \mathbf{w} + \mathbf{w}^\top \bigl( \mathbf{S}^{-1} \mathbf{m} \bigr) + \text{const} .$$

The two have the same form, so the posterior *is* a Gaussian, $\mathcal{N}(\mathbf{w} \mid \mathbf{m}, \mathbf{S})$. Match the terms, and read off

$$\mathbf{S}^{-1} = \alpha \mathbf{I} + \beta \boldsymbol{\Phi}^\top \boldsymbol{\Phi} , \qquad \mathbf{m} = \beta \, \mathbf{S} \, \boldsymbol{\Phi}^\top \mathsf{t} .$$
"""

# %% [markdown]
r"""
### Reading the result

A Gaussian peaks at its mean, so $\mathbf{m}$ must be $\mathbf{w}_\text{MAP}$. Cancel a $\beta$ and you will see equation 33. The news is $\mathbf{S}$, which says
how far from $\mathbf{m}$ the weights might be.
"""

# %%
S = np.linalg.inv(alpha * np.eye(10) + beta * Phi.T @ Phi)
m = beta * S @ Phi.T @ t

np.allclose(m, w_map)

# %% [markdown] tags=["continues"]
r"""
**Precisions add.** Since $\boldsymbol{\Phi}^\top \boldsymbol{\Phi} = \sum_n \boldsymbol{\phi}(x_n) \boldsymbol{\phi}(x_n)^\top$, we start from the prior's $\alpha \mathbf{I}$, and each point adds a term of its own.
So the points can come one at a time, in any order, with each posterior serving as the next prior.
"""

# %%
belief = bayes.prior(10, alpha, beta)
for phi_n, t_n in zip(Phi, t, strict=True):
    belief = belief.update(phi_n, t_n)

np.allclose(belief.mean, m) and np.allclose(belief.cov, S)

# %% [markdown]
r"""
## The predictive distribution

Now for the average. Write $\boldsymbol{\phi}$ for $\boldsymbol{\phi}(x)$. A new target is $t = \mathbf{w}^\top \boldsymbol{\phi} + \epsilon$, where the weights come from the posterior and
$\epsilon$ is fresh noise. The first term is a linear function of a Gaussian, so it is Gaussian, with mean $\mathbf{m}^\top \boldsymbol{\phi}$ and variance

$$\mathbb{E} \Bigl[ \bigl( \boldsymbol{\phi}^\top (\mathbf{w} - \mathbf{m}) \bigr)^2 \Bigr] = \boldsymbol{\phi}^\top \, \mathbb{E} \bigl[ (\mathbf{w} - \mathbf{m}) (\mathbf{w} - \mathbf{m})^\top \bigr] \, \boldsymbol{\phi} = \boldsymbol{\phi}^\top \mathbf{S} \boldsymbol{\phi} .$$

A sum of independent Gaussians is Gaussian, and their variances add. That does the integral for us:

$$p(t \mid x, \mathsf{t}) = \mathcal{N} \bigl( t \mid \mathbf{m}^\top \boldsymbol{\phi}(x), \sigma_N^2(x) \bigr) , \qquad \sigma_N^2(x) = \underbrace{\beta^{-1}}_{\text{noise}} + \underbrace{\boldsymbol{\phi}(x)^\top \mathbf{S} \, \boldsymbol{\phi}(x)}_{\text{doubt about the curve}} .$$

The mean is MAP's curve. Only the band is new, and its width now depends on $x$.
"""

# %%
mean = Phi_test @ m
variance = 1 / beta + np.sum(Phi_test @ S * Phi_test, axis=1)       # φᵀSφ for each row φ
print(f"the 95% band holds {coverage(mean, variance):.1%}")

# %% [markdown]
r"""
## Learning, point by point

Every $\mathbf{w}$ is a curve, so a belief about weights is a belief about curves. The next picture shows one posterior in
three ways: as ten weights with error bars, as a dozen curves drawn from it at random, and as a predictive band.

The model is the same, with the true $\beta$, but the points are new. Slide $N$ down to 0 to see the prior alone, then let them
arrive one at a time.

**Predict.** When a point arrives, where does the band narrow? Can a surprising point make it *wider*? And with
endless data, does it close up altogether?
"""

# %%
explorers.posterior()

# %% [markdown]
r"""
**Try this**

1. Step $N$ from 0 to 5. Where do the curves gather? Then go on to 50.
2. At $N = 50$ the curves agree closely. Why are the weights' bars still so long?
3. Stay at $N = 50$, and switch to polynomials. What has gone wrong? Try lowering $\ln \alpha$.

<details><summary>Answers</summary>

1. They gather near each new point, and stay free far from it. The band never widens anywhere: $\mathbf{S}$ depends on where the
   points are, and not on their targets. In the end only the noise is left, and the band settles at $\pm 1.96 \times 0.3$.
2. Raising $w_0$ and lowering all the bumps gives almost the same curve, so the data cannot tell how much of that has
   been done. Each weight is in doubt, but their errors cancel. That is what the off-diagonal entries of $\mathbf{S}$ record.
3. A polynomial needs weights in the tens to make this wave, and $\alpha = 1$ all but forbids them. The curves agree with
   each other and miss the sine. At $\ln \alpha = -6$ they find it. A prior that suits one basis need not suit another.

</details>
"""

# %% [markdown] tags=["skip"]
r"""
<details><summary>Why a new point can never widen the band</summary>

A point with basis vector $\boldsymbol{\phi}_n$ changes the precision from $\mathbf{S}^{-1}$ to $\mathbf{S}^{-1} + \beta \boldsymbol{\phi}_n \boldsymbol{\phi}_n^\top$. The inverse of that is

$$\mathbf{S}_\text{new} = \mathbf{S} - \frac{\mathbf{S} \boldsymbol{\phi}_n \boldsymbol{\phi}_n^\top \mathbf{S}}{\beta^{-1} + \boldsymbol{\phi}_n^\top \mathbf{S} \boldsymbol{\phi}_n} ,$$

as you can check by multiplying the two together (it is the Sherman–Morrison formula). So at any input, with basis
vector $\boldsymbol{\phi}$, the predictive variance falls by

$$\boldsymbol{\phi}^\top \mathbf{S} \boldsymbol{\phi} - \boldsymbol{\phi}^\top \mathbf{S}_\text{new} \boldsymbol{\phi} = \frac{\bigl( \boldsymbol{\phi}^\top \mathbf{S} \boldsymbol{\phi}_n \bigr)^2}{\beta^{-1} + \boldsymbol{\phi}_n^\top \mathbf{S} \boldsymbol{\phi}_n} \ge 0 .$$

The term that is squared is the covariance between the curve's heights at the two inputs: a point teaches us about
the places that move with it. The target $t_n$ appears nowhere. That is because $\beta$ is fixed; if we were learning $\beta$
too, a surprise could widen the band.

</details>
"""

# %% [markdown]
r"""
## The three principles side by side

Here are the three bands from a new training set, each with its coverage of a thousand test points. Again $M$ counts
parameters, and the Gaussians have width 0.1.

Each panel says which $\beta$ it uses. At first all three are told the true one, so they differ only in their treatment of
$\mathbf{w}$. Tick *ML fits β*, and maximum likelihood must take $\beta_\text{ML}$ from its own residuals, as it did in
[lesson 2](02_noise_and_likelihood.ipynb). The other two keep the true value, so that contest is no longer even.

**Predict.** Which two panels have the same mean? Which two have bands of the same width? What will be left of the
differences when $N = 100$?
"""

# %%
explorers.three_predictions()

# %% [markdown]
r"""
**Try this**

1. Find the gap in the training data. What does each principle say there? Then raise $N$ to 100.
2. Reset, and let ML fit $\beta$. Then lower $N$ to 10.
3. Reset, and raise $\ln \alpha$ to 5. Reset again, and try $M = 3$ with $N = 100$. Is the Bayesian band always honest?

<details><summary>Answers</summary>

1. ML shoots off the scale, in a band just as narrow as MAP's (it only looks thinner where it is steep). The Bayesian
   band has MAP's mean, and swells. With 100 points the posterior is so sharp that all three nearly agree, at 93% to 95%.
2. An overfitted curve has tiny residuals, so ML concludes that there is little noise, and its coverage drops from 42%
   to 6%. With ten points and ten weights the fit is perfect, $\beta_\text{ML}$ is infinite, and there is no band at all.
3. No. A prior that insists on tiny weights gets 62%, and a basis that cannot make the wave gets 50%. The band allows for
   doubt about $\mathbf{w}$. It has no doubts about the basis, $\alpha$ or $\beta$.

</details>
"""

# %% [markdown]
r"""
## Was that luck?

One training set proves little. So draw two hundred for each $N$, and average the coverage. All three use the true $\beta$.
"""

# %%
def coverages(N, seed):
    x, t = data.sinusoid(N, noise=0.3, seed=seed, spacing="random")
    Phi = design(x)
    belief = bayes.posterior(Phi, t, alpha, beta)
    return (coverage(Phi_test @ solvers.least_squares(Phi, t), 1 / beta),
            coverage(Phi_test @ belief.mean, 1 / beta),
            coverage(*belief.predict(Phi_test)))

for N in (15, 30, 100):
    ml, map_, bayesian = np.mean([coverages(N, seed) for seed in range(200)], axis=0)
    print(f"N = {N:3}:   ML {ml:.0%}   MAP {map_:.0%}   Bayesian {bayesian:.0%}")

# %% [markdown] tags=["continues"]
r"""
The plug-in bands are too narrow, and most of all when data are scarce. The Bayesian band stays close to its promise.
It would average *exactly* 95% if the true curve were itself drawn from the prior.
"""

# %% [markdown]
r"""
## The same fit in scikit-learn

`Ridge` gives the mean, with **`alpha` $= \alpha / \beta$**. For the band as well, use `GaussianProcessRegressor`, which works with
curves instead of weights. Under our prior, two different targets have covariance $\boldsymbol{\phi}(x)^\top \boldsymbol{\phi}(x') / \alpha$, and that is its
*kernel*. Its **`alpha` is the noise variance $1 / \beta$**, and its standard deviation leaves the noise out.
"""

# %%
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, DotProduct
from sklearn.linear_model import Ridge

belief = bayes.posterior(Phi, t, alpha, beta)
mean, variance = belief.predict(Phi_test)

ridge = Ridge(alpha=alpha / beta, fit_intercept=False).fit(Phi, t)
kernel = ConstantKernel(1 / alpha, "fixed") * DotProduct(0, "fixed")
process = GaussianProcessRegressor(kernel, alpha=1 / beta).fit(Phi, t)
their_mean, their_sd = process.predict(Phi_test, return_std=True)

print("weights: ", np.allclose(ridge.coef_, belief.mean))
print("mean:    ", np.allclose(their_mean, mean))
print("variance:", np.allclose(their_sd**2 + 1 / beta, variance))

# %% [markdown] tags=["skip"]
r"""
There is also `BayesianRidge`, which has our model but estimates both precisions from the data. Beware of its names:
**its `alpha_` is our $\beta$, and its `lambda_` is our $\alpha$**. Given the values it chooses, we get its posterior.
"""

# %% tags=["skip"]
from sklearn.linear_model import BayesianRidge

model = BayesianRidge(fit_intercept=False).fit(Phi, t)
belief = bayes.posterior(Phi, t, alpha=model.lambda_, beta=model.alpha_)

np.allclose(model.coef_, belief.mean) and np.allclose(model.sigma_, belief.cov)

# %% [markdown]
r"""
## Summary

| principle | what it does with $\mathbf{w}$ | predictive mean | predictive variance |
|---|---|---|---|
| I. maximum likelihood | takes the likelihood's peak | $\mathbf{w}_\text{ML}^\top \boldsymbol{\phi}$ | $\beta^{-1}$ |
| II. MAP | takes the posterior's peak | $\mathbf{m}^\top \boldsymbol{\phi}$ | $\beta^{-1}$ |
| III. Bayesian | averages over the posterior | $\mathbf{m}^\top \boldsymbol{\phi}$ | $\beta^{-1} + \boldsymbol{\phi}^\top \mathbf{S} \boldsymbol{\phi}$ |

- The **posterior** is Gaussian. Its mean $\mathbf{m}$ is the ridge solution, and each point adds to its precision $\mathbf{S}^{-1}$.
- A prior mends the *curve*. Averaging mends the *error bar*.
- More data remove the doubt about the curve, but never the noise. With plenty of data the three principles agree.
- The band is only as good as the basis, $\alpha$ and $\beta$. Check its coverage on points that the fit has not seen.

**Practise:** [exercises for this lesson](exercises/09_bayesian_prediction.ipynb).
**Next:** we were handed $\alpha$ and $\beta$. Can the data choose them? [10 · Choosing complexity](10_choosing_complexity.ipynb).
"""
