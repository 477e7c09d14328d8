# %% [markdown]
r"""
# 0 · Start here

Take a few simple curves. Scale each one, and add them up. That is a **linear basis function model**, and it can
follow almost any shape, while staying simple enough to solve with pencil and paper.

That makes it the best place to meet the big ideas of machine learning: likelihood, overfitting, regularisation,
sparsity and Bayesian prediction. Here every one of them can be derived in a few lines, and then *watched*.

**By the end of this page you will** have checked your set-up, overfitted a curve, and chosen your route.

**Time:** about 10 minutes.
"""

# %% [markdown]
r"""
## Check your set-up

Choose **Run ▸ Run All Cells** from the menu, or click a cell and press **Shift + Enter** to run one at a time. Until a
lesson has been run, its pictures are stills.

The cell below fits a straight line to three points that lie on $t = 1 + 2x$. If it finds that line, all is well.
"""

# %%
from lecture_lib import basis, explorers, solvers

Phi = basis.polynomial([0, 1, 2], order=1)
w = solvers.least_squares(Phi, [1, 3, 5])

print(f"Ready. The line is t = {w[0]:.0f} + {w[1]:.0f}x.")

# %% [markdown]
r"""
## Try one at once

The next picture shows ten noisy measurements of a sine wave, and the polynomial that fits them best. The slider $M$
is the polynomial's order: the higher it is, the more the curve can bend.

**Predict.** As you drag $M$ from 1 up to 9, the curve will get closer and closer to the blue points. Will it also get
closer and closer to the green wave?
"""

# %%
explorers.overfitting(M=1)

# %% [markdown]
r"""
**Try this**

1. Drag $M$ to 3, and then to 9. Which curve would you trust to predict a new point?
2. Do it again, watching only the table of weights.

<details><summary>Answers</summary>

1. Order 3. Order 9 goes through all ten points, but swings far from the wave between them. Its error on new points,
   the purple line, is more than three times as large.
2. The largest weight grows from about 25 to over a million. Why that happens, and how to stop it, is the story of this
   course.

</details>

Every live picture works like this one. Click a slider's handle and the arrow keys move it a step at a time. **Reset**
goes back to the start, and **Save** writes the picture to a file beside the notebook.
"""

# %% [markdown]
r"""
## The route

| Lesson | The question it answers |
|:--|:--|
| [1 · Curve fitting](01_curve_fitting.ipynb) | Why can a perfect fit predict so badly? |
| [2 · Noise and likelihood](02_noise_and_likelihood.ipynb) | Why do we square the errors? |
| [3 · Basis functions](03_basis_functions.ipynb) | What can we use instead of powers of $x$? |
| [4 · Least squares](04_least_squares.ipynb) | Where do the best weights come from? |
| [5 · Geometry](05_geometry.ipynb) | In what sense is a fit a shadow? |
| [6 · Regularisation](06_regularisation.ipynb) | How do we tame a model that is too flexible? |
| [7 · Lasso and sparsity](07_lasso_and_sparsity.ipynb) | Can a model switch off the parts it does not need? |
| [8 · Multiple outputs](08_multiple_outputs.ipynb) | What changes when there are several things to predict? |
| [9 · Bayesian prediction](09_bayesian_prediction.ipynb) | How sure should a prediction be? |
| [10 · Choosing complexity](10_choosing_complexity.ipynb) | How do we pick $M$ and $\lambda$? |
| [11 · Your own data](11_your_own_data.ipynb) | Does all this work on a real table? |

Take them in order if you can. If time is short, **1, 3, 4 and 6** are the spine.
"""

# %% [markdown]
r"""
## How to study

**Predict before you slide.** Each live picture comes after a question. Commit to an answer first: a wrong guess that
surprises you teaches more than a right answer that you only read.

**Do the exercises.** Each lesson links to a notebook of them. When an answer is wrong, the checker shows an input on
which it fails and, where it can, names the mistake. `hint` gives a nudge at a time, and worked solutions are in the
folder `solutions`.

**Change things.** The notebooks are your own copies, and updating the course never overwrites your work. To get a fresh
copy of one, rename yours and start the course again.
"""

# %% [markdown]
r"""
## What you need to know

- **Linear algebra:** matrix products, the transpose and the inverse; what it means for vectors to be orthogonal or
  linearly independent.
- **Calculus:** partial derivatives, and finding a minimum by setting them to zero.
- **Probability:** the Gaussian density, mean and variance, independence, and Bayes' theorem.
- **numpy:** arrays, slicing, broadcasting and `@`.

A quick test: if `A` has shape `(10, 4)`, what is the shape of `A.T @ A`? And if two independent measurements have
densities $p_1$ and $p_2$, what is the logarithm of their joint density?

<details><summary>Answers</summary>

`(4, 4)`, and $\ln p_1 + \ln p_2$. If both came easily, you are ready.

</details>
"""

# %% [markdown]
r"""
## Notation

| Symbol | In code | Meaning |
|:--|:--|:--|
| $x_n$, $t_n$ | `x`, `t` | the inputs and targets of the $N$ training points |
| $\mathsf{t}$ | `t` | all $N$ targets, as one vector |
| $\phi_j(x)$ | | a basis function; $\phi_0(x) = 1$ |
| $\mu_j$, $s$ | `centres`, `s` | the centre and width of a basis function |
| $\boldsymbol{\Phi}$ | `Phi` | the design matrix, with $\phi_j(x_n)$ in row $n$ and column $j$ |
| $\mathbf{w}$ | `w` | the weights; $w_0$ is the bias |
| $y(x, \mathbf{w})$ | `Phi @ w` | the model's prediction |
| $\sigma$, $\beta$ | `noise`, `beta` | the noise's standard deviation, and its precision $1/\sigma^2$ |
| $\lambda$, $\alpha$ | `lam`, `alpha` | the strength of the penalty, and the precision of the prior |

**Mind the $M$.** In lessons 1 and 2 it is a polynomial's *order*, so there are $M + 1$ weights. From lesson 3 it counts
the *parameters*. The lectures make the same switch, and every slider says which it means.
"""

# %% [markdown]
r"""
## Sources

The course follows two lectures: Francesco Corona's *Linear basis function models*, and lecture 3.1 of Erik Bekkers'
*Machine Learning 1*. Both build on Christopher Bishop's *Pattern Recognition and Machine Learning* (Springer, 2006),
sections 1.1, 1.2.5 and 3.1, where our ten points come from.

Numbered equations keep Corona's numbers, so you can hold slide and notebook side by side. You do not need the slides,
but if you have them, short asides point out their few slips.

**Next:** [1 · Curve fitting](01_curve_fitting.ipynb).
"""
