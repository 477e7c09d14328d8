"""The parts of the benchmarks that run inside the notebook's kernel."""

import gc
import io
import itertools
import statistics
import time
from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import psutil
import traitlets

from lecture_lib import basis, data, explorers, solvers
from lecture_lib.explorers import parts, style
from lecture_lib.explorers._display import quiet
from lecture_lib.explorers.controls import stops
from lecture_lib.explorers.live_plot import _control

x, t = data.lecture_points()
WEIGHTS = [solvers.least_squares(basis.polynomial(x, order), t) for order in range(10)]
ERRORS = [
    [solvers.rms_error(basis.polynomial(inputs, len(w) - 1), targets, w) for w in WEIGHTS]
    for inputs, targets in ((x, t), parts.held_out_set())
]


def order_slider() -> widgets.IntSlider:
    return widgets.IntSlider(9, min=0, max=9, description="order M")


def overfitting_figure(M: int) -> tuple[Any, Callable[[int], None]]:
    """The overfitting picture in plain pyplot, with no table, and the function that moves it."""
    figure, (left, right) = plt.subplots(1, 2, figsize=(8.2, 4.2))
    parts.sine_axes(left, 2.2)
    left.plot(x, t, label="data", **style.DATA)
    (curve,) = left.plot([], [], label="fit", **style.FIT)
    right.plot(ERRORS[0], label="training error", marker="o", **style.TRAIN)
    right.plot(ERRORS[1], label="test error", marker="s", **style.TEST)
    right.set(xlabel="order $M$", ylabel="RMS error", xticks=range(10))
    cursor = right.axvline(M, **style.CURSOR)
    figure.legend(loc="upper center", ncols=5)

    def move(M: int) -> None:
        curve.set_data(parts.GRID, basis.polynomial(parts.GRID, M) @ WEIGHTS[M])
        cursor.set_xdata([M, M])
        left.set_title(f"order {M}, 10 points")
        right.set_title(f"training {ERRORS[0][M]:.2f}, test {ERRORS[1][M]:.2f}")

    move(M)
    return figure, move


def no_drawing(*, hushed: bool = False) -> widgets.Widget:
    slider, echo = order_slider(), widgets.Label("9")
    if hushed:
        quiet.hush([slider])
    echo.add_class("echo")
    slider.observe(lambda change: setattr(echo, "value", str(change.new)), "value")
    return widgets.VBox([slider, echo])


def with_interact() -> None:
    def draw(M: int) -> None:
        overfitting_figure(M)
        plt.show()

    widgets.interact(draw, M=order_slider())


def with_ipympl() -> widgets.Widget:
    slider = order_slider()
    with plt.ioff():
        figure, move = overfitting_figure(9)
    slider.observe(lambda change: (move(change.new), figure.canvas.draw_idle()), "value")
    return widgets.VBox([slider, figure.canvas])


class Echo(anywidget.AnyWidget):
    """A drag that draws nothing: Python only sends back the pointer's place, as text."""

    _esm = """export default { render({ model, el }) {
        el.innerHTML = '<div class="echo grab" style="height:300px">0</div>';
        el.onmousedown = (event) => (event.preventDefault(), event.stopPropagation()); // or it would select text
        el.onpointermove = (event) => event.buttons && model.send(event.clientY);
        model.on("change:place", () => (el.firstChild.textContent = model.get("place")));
    } }"""
    place = traitlets.Float().tag(sync=True)

    def __init__(self, *, hushed: bool = False) -> None:
        super().__init__()
        if hushed:
            quiet.hush([self])
        self.on_msg(lambda _, place, __: setattr(self, "place", place))


def drag_with_ipympl() -> widgets.Widget:
    """The fifth point follows the pointer's height, and only the order on show is refitted."""
    with plt.ioff():
        figure, _ = overfitting_figure(9)
    (_, points, curve), targets = figure.axes[0].lines, t.copy()

    def move(event: Any) -> None:
        if event.inaxes is figure.axes[0] and event.buttons:
            targets[4] = event.ydata
            points.set_ydata(targets)
            curve.set_ydata(basis.polynomial(parts.GRID, 9) @ solvers.least_squares(basis.polynomial(x, 9), targets))
            figure.canvas.draw_idle()

    figure.canvas.mpl_connect("motion_notify_event", move)
    return figure.canvas


def same_picture_with_ipympl() -> widgets.Widget:
    """Our own figure, fits and table, so that only the way to the screen differs."""
    from ipympl.backend_nbagg import Canvas, FigureManager

    explorer = explorers.overfitting(M=9)
    figure, points, table = explorer.picture.figure, explorer._points, widgets.HTML(explorer.frame.table)
    figure.set_dpi(96)
    FigureManager(Canvas(figure), 1)

    def move(event: Any) -> None:
        if event.inaxes is figure.axes[0] and event.buttons:
            points.replace((x, np.where(np.arange(len(x)) == 4, event.ydata, t)))
            table.value = points.draw(explorer._update, explorer.values).html()
            figure.canvas.draw_idle()

    figure.canvas.mpl_connect("motion_notify_event", move)
    return widgets.HBox([figure.canvas, table])


def one_panel(ax: Any, M: int) -> None:
    ax.scatter(x, t, label="data")
    ax.plot(parts.GRID, basis.polynomial(parts.GRID, M) @ WEIGHTS[M], label="fit")
    ax.set(ylim=(-2, 2), xlabel="x", ylabel="t", title=f"order {M}")
    ax.legend(loc="upper right")


def bare_panel(ax: Any, M: int) -> None:
    fit = basis.polynomial(parts.GRID, M) @ WEIGHTS[M]
    ax.scatter(x, t)
    ax.plot(parts.GRID, fit)
    ax.fill_between(parts.GRID, fit - 0.3, fit + 0.3, alpha=0.2)


def new_limits(ax: Any, step: int) -> None:
    ax.plot(parts.GRID, step * (1 + data.truth(parts.GRID)))
    ax.set(xlabel="x", ylabel="t", title=f"step {step}")


def error_bars(ax: Any, step: int) -> None:
    ax.errorbar(x, t, step / 200, fmt="o", label="data")
    ax.plot(parts.GRID, data.truth(parts.GRID), label="truth")
    ax.grid()
    ax.legend()


def histogram(ax: Any, step: int) -> None:
    ax.hist(np.random.default_rng(step).normal(size=500), bins=20)


def image(ax: Any, step: int) -> None:
    plt.colorbar(ax.imshow(basis.gaussian(parts.GRID[::5], parts.GRID[::5], step / 300)))


def interact_instead(draw: Callable[..., None], *, panels: int = 1, points: Any = None, **controls: Any) -> None:
    """``explorers.live`` with the usual tools: a new figure of the same size at each step."""
    given = {} if points is None else {"points": (points.x, points.t) if hasattr(points, "x") else points}

    def on_new_figure(**values: Any) -> None:
        draw(plt.subplots(1, panels, figsize=(10, 4.2))[1], **values, **given)
        plt.show()

    widgets.interact(on_new_figure, **{name: _control(draw, name, control) for name, control in controls.items()})


def _median_ms(step: Callable[[Any], object], values: list[Any]) -> float:
    times = []
    for value in values:
        start = time.perf_counter()
        step(value)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def new_figure_ms() -> float:
    """What the inline backend does for each step of ``interact``."""

    def draw(M: int) -> None:
        figure, _ = overfitting_figure(M)
        figure.savefig(io.BytesIO(), format="png", bbox_inches="tight")
        plt.close(figure)

    return _median_ms(draw, list(range(10)) * 2)


def slider_ms(name: str) -> dict[str, float]:
    """The median step of each slider over its whole range, the others at their start, on a new explorer."""
    times = {}
    for key, control in explorers.ALL[name]().controls.items():
        if isinstance(control, widgets.Dropdown | widgets.Checkbox):
            continue
        explorer = explorers.ALL[name]()
        slider, others = explorer.controls[key], [(k, v) for k, c in explorer.controls.items() for v in stops(c)[::-1]]
        while slider.disabled:
            explorer.reset()
            explorer.set(**dict([others.pop(0)]))
        values = [value for value in stops(slider) if value != slider.value]
        spread = [values[index] for index in np.unique(np.linspace(0, len(values) - 1, 15).astype(int))]
        times[f"{name}.{key}"] = _median_ms(lambda value, slider=slider: setattr(slider, "value", value), spread)
    return times


def megabytes() -> float:
    gc.collect()
    return psutil.Process().memory_info().rss / 1e6


def megabytes_over_steps(explorer: explorers.Explorer, steps: int) -> tuple[float, float]:
    """Memory after 200 steps of warming up, and after ``steps`` more."""
    rng, readings = np.random.default_rng(0), []
    controls = itertools.cycle(explorer.controls.values())
    for count in (200, steps):
        for control in itertools.islice(controls, count):
            others = [value for value in stops(control) if value != control.value]
            control.value = others[rng.integers(len(others))]
        readings.append(megabytes())
    return readings[0], readings[1]
