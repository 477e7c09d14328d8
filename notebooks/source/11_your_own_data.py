# %% [markdown]
r"""
# 11 · Your own data

So far our data have been polite: inputs between 0 and 1, targets near 1, and a known truth to check against. Real
measurements come in a file, in awkward units, with no truth attached. Does the method survive? And how would we know?

**By the end you will be able to**

- take a table from a file to a fitted curve, with $\lambda$ chosen from the data;
- say why inputs are scaled and the bias is left free, and which rows may have a say in either;
- measure interpolation and forecasting separately, and explain why they can differ so much.

**Time:** about 45 minutes, and more if you bring a table. **Slides:** none; this puts lessons 3, 6 and 10 to work.
"""

# %% tags=["skip"]
import io

import numpy as np

from lecture_lib import basis, data, explorers, real_data, selection, solvers

# %% [markdown]
r"""
## A real table

In March 1958 Charles Keeling began to measure the carbon dioxide in the air at Mauna Loa, in Hawaii. We have the
weekly means up to 2001, in parts per million (ppm), as an ordinary CSV file.

`read_table` takes a file and the names of two columns. Dates become decimal years, so that 2 July 2020 is 2020.5.
"""

# %%
x, t = data.read_table(data.CO2_FILE, "date", "CO₂ (ppm)")

print(f"{len(x)} weeks from {x[0]:.2f} to {x[-1]:.2f}, with {t.min()} to {t.max()} ppm")

# %% [markdown] tags=["skip"]
r"""
The record is by C. D. Keeling and T. P. Whorf of the Scripps Institution of Oceanography, published in *Trends: A
Compendium of Data on Global Change* (Carbon Dioxide Information Analysis Center, 2004). Our copy comes from
statsmodels, which gives it as public domain. `data.co2()` is short for the line above.
"""

# %% [markdown]
r"""
## Step 1: hide some rows

With no true curve to compare with, the only judge is data that the fit has never seen. So before anything else, we
put some rows aside. *Which* rows depends on the question we mean to ask.

- **Interpolation:** the instrument was down for a week; what would it have read? Hide weeks at random.
- **Forecast:** what will it read in the years to come? Hide the end of the record.

We shall ask both. The last fifth of the rows is kept for the forecast, and a random fifth of the others for
interpolation. What remains is the training set, and **every choice from here on uses the training set alone**.
"""

# %%
rows = real_data.split(x)
x_train, t_train = x[rows.train], t[rows.train]

print(len(rows.train), "to train,", len(rows.interpolation), "to interpolate,",
      len(rows.forecast), "to forecast")

# %% [markdown]
r"""
Always look before you fit. There is a steady climb, and on top of it a yearly ripple, as northern plants take up carbon
in summer and give it back in winter. A good model must follow both.
"""

# %% tags=["continues"]
explorers.co2_split()

# %% [markdown]
r"""
## Step 2: scale the inputs

Our Gaussians have their centres on $[0, 1]$. At $x = 1975$ every one of them is zero, so the fit would be a flat line.
We bring the data to the basis:

$$u = \frac{x - x_\text{min}}{x_\text{max} - x_\text{min}} .$$

The two ends come from the *training* inputs, and are then part of the model, just as the weights are. Every later input
goes through the same formula, even if it lands outside $[0, 1]$. Scale new inputs by their own range instead, and the
model would take 1993 for 1958.
"""

# %%
def design(x, M=101, s=0.01):           # φ₀ and a hundred Gaussians
    u = (x - x_train.min()) / np.ptp(x_train)
    return basis.design("gaussian", u, M, s)

Phi = design(x_train)
print(f"s = 0.01 is {0.01 * np.ptp(x_train) * 12:.0f} months")

# %% [markdown]
r"""
## Step 3: leave the bias free

Ridge pulls each weight towards zero. That suits a bump's weight, where zero means "no bump here". It does not suit
$w_0$, where zero means "no carbon dioxide". Where a scale has its zero is often mere convention, and the fit should not
depend on it. So we penalise every weight but $w_0$, and check by adding a million to all the targets.
"""

# %%
for penalise_bias in (True, False):
    for shift in (0, 1_000_000):
        w = solvers.ridge(Phi, t_train + shift, 0.1, penalise_bias=penalise_bias)
        error = solvers.rms_error(Phi, t_train + shift, w)
        print(f"penalise_bias={penalise_bias!s:5}  shift {shift:>9,}:  training error {error:.1f}")

# %% [markdown] tags=["skip"]
r"""
With the bias free, the million goes straight into $w_0$ and nothing else moves.

<details><summary>Must the targets be scaled too?</summary>

Not for ridge. Replace each $t_n$ by $a t_n + b$, with $a \ne 0$, and try the weights $w_0' = a w_0 + b$ and $w_j' = a w_j$ for $j \ge 1$.
Every residual is multiplied by $a$, and so is every penalised weight. The whole of

$$\frac{1}{2} \sum_{n=1}^{N} \bigl( t_n - \mathbf{w}^\top \boldsymbol{\phi}(x_n) \bigr)^2 + \frac{\lambda}{2} \sum_{j=1}^{M-1} w_j^2$$

is therefore multiplied by $a^2$, and the best $\mathbf{w}$ goes over to the best $\mathbf{w}'$. The same $\lambda$
gives the same curve, in the new units. The lasso is different: its penalty grows only as $|a|$, so its $\lambda$ has
the units of $t$.

</details>
"""

# %% [markdown]
r"""
## Step 4: choose λ, then look

Leave-one-out, from [lesson 10](10_choosing_complexity.ipynb), picks $\lambda$ from within the training set. Only when
the weights are fixed do we open the two envelopes.

**Predict.** Leave-one-out will promise an error of about 0.7 ppm. Which of the two held-out errors will keep the
promise?
"""

# %%
lams = np.exp(np.arange(-20, 15.5, 0.5))
trial = selection.leave_one_out(Phi, t_train, lams, penalise_bias=False)
w = solvers.ridge(Phi, t_train, trial.best_lam, penalise_bias=False)

print(f"leave-one-out  {trial.rms.min():5.2f} ppm, at ln λ = {np.log(trial.best_lam):.0f}")
for name, part in [("interpolation", rows.interpolation), ("forecast", rows.forecast)]:
    print(f"{name:13}  {solvers.rms_error(design(x[part]), t[part], w):5.2f} ppm")

# %% [markdown]
r"""
## The whole method, live

One fit, and two errors more than forty times apart. The explorer does steps 2 to 4 each time you move a slider, and
draws the result in the data's own units. Here $M$ counts the parameters, $w_0$ included, and $s$ is a fraction of the
training range. At its far left, the $\ln\lambda$ slider follows leave-one-out's suggestion.

**Predict.** What does the curve do once it passes the last training week? Does it carry on climbing, hold its level,
or something else?
"""

# %%
explorers.own_data()

# %% [markdown]
r"""
**Try this**

1. Lower $M$ to 50. What has the fit lost, and why?
2. Set $M = 150$ and $s = 0.007$. Which error improves?
3. Reset, and widen $s$ to 0.02. Then try $s = 1$, and watch both errors.

<details><summary>Answers</summary>

1. The seasons, and the interpolation error triples. To draw a wave you need at least two centres in each period, one
   for the crest and one for the trough. Thirty-five years call for more than 70.
2. Only interpolation, to 0.40 ppm. The forecast is no better for all that detail.
3. At 0.02 the bumps are too wide for the ripple, and can draw it only with huge weights that cancel. Past the last week
   nothing keeps them in balance, and the forecast is out by hundreds. At $s = 1$ the fit sees only the climb: three
   times worse at interpolating than where we began, and more than ten times better at forecasting.

</details>
"""

# %% [markdown]
r"""
## Why the forecast fails

A Gaussian is local. A few widths past the last centre every $\phi_j$ has died away, and only the bias is left:

$$y(x, \mathbf{w}) \to w_0 .$$

The model has no notion of "rising" or of "every year". It has a hundred separate notes of what the level was at a
hundred dates, and about 1999 it has none.

Leave-one-out could not warn us. A week that is left out still has neighbours close by, which all but give away the
answer. That is a fair rehearsal for filling a gap, and no rehearsal at all for a forecast. **A held-out error answers
only the question that the split asks.**
"""

# %%
y_1999 = design(np.array([1999])) @ w
print(f"w₀ = {w[0]:.0f} ppm, and the prediction for 1999 is {y_1999[0]:.0f} ppm")

# %% [markdown]
r"""
## A basis that knows something

The cure is not more basis functions but better ones. We expect a smooth climb, so take $1$, $u$ and $u^2$. We know that
the seasons repeat, so add a sine and cosine with a period of one year, and another pair at half a year to shape the
wave. The model is still linear in its weights, and there are only seven: too few to need a penalty.
"""

# %%
u = (x - x_train.min()) / np.ptp(x_train)
waves = [wave(2 * np.pi * k * x) for k in (1, 2) for wave in (np.sin, np.cos)]
Phi_all = np.column_stack([basis.polynomial(u, order=2), *waves])
w_seven = solvers.least_squares(Phi_all[rows.train], t_train)

for name, part in [("interpolation", rows.interpolation), ("forecast", rows.forecast)]:
    print(f"{name:13}  {solvers.rms_error(Phi_all[part], t[part], w_seven):5.2f} ppm")

# %% [markdown]
r"""
Seven weights interpolate as well as a hundred and one did, and forecast ten times better. Yet the forecast runs high,
year after year: nothing obliged the climb to be a parabola. A basis is an assumption, and beyond the data it is all
we have.
"""

# %% tags=["continues"]
explorers.co2_forecast(Phi_all @ w_seven)

# %% [markdown] tags=["skip"]
r"""
Change the order to 3 and the forecast error drops below 1 ppm. Tempting! But we would be choosing the cubic *because*
of the forecast rows, and then they are held out no longer: their error flatters whichever model wins. The same goes for
moving the sliders until the held-out numbers look good. To choose a forecaster honestly, hold out the end of the
*training* set, choose on that, and open the last envelope once.
"""

# %% [markdown]
r"""
## Your turn

Go back to the explorer and press **Upload**, or type the path of a file, then choose the columns for $x$ and $t$. It
reads CSV, TSV and xlsx files with a row of column names. If a large upload never arrives, use the path: drag the file into
JupyterLab's file list, beside this notebook, and type its name. Or start there:

```python
explorers.own_data("prices.csv", "date", "price")
```

Titles, semicolons and decimal commas are all fine. But where a cell could mean two things, the reader stops and asks,
since a wrong guess would be fitted just as happily as a right one.
"""

# %%
messy = b"Rainfall, 2020\n\nDay;Rain\n03/04/2020;1,5\n05/04/2020;0,25\n"
try:
    data.read_table(io.BytesIO(messy), "day", "rain")
except ValueError as error:
    print(error)

# %% [markdown]
r"""
## Keeping the fit

`GaussianRidge` is steps 2 to 4 in one object, working in the original units. Once you have settled on $M$ and $s$ and
written down the held-out errors, the hidden rows have done their job, and you may fit to everything.

The record has a hole from late January to late May of 1964. Here is our estimate for that April. Treat it with more
caution than 0.7 ppm suggests: we tested on gaps of a week or two, and this one lasts four months.
"""

# %%
model = real_data.GaussianRidge(x, t, M=125, s=0.008)    # as close-set as before, over more years

print(f"April 1964: {model.predict([1964.29])[0]:.0f} ppm")

# %% [markdown]
r"""
## Summary

- **Hide rows first.** The scaling, the weights and $\lambda$ all come from the training set alone.
- **Scale the inputs** and **leave the bias free**, and the fit no longer depends on the units.
- A random split measures **interpolation**, and so does leave-one-out. To measure a **forecast**, hold out the end.
- Local basis functions know nothing beyond the data. What you know about the problem belongs in the basis.

That is the whole course in one line: choose $\boldsymbol{\phi}$, solve for $\mathbf{w}$, and test on what you kept back.

**Practise:** [exercises for this lesson](exercises/11_your_own_data.ipynb).
**Back to** [the start](00_start_here.ipynb).
"""
