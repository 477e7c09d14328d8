"""``live`` shows whatever its function draws, and nothing that it drew before."""

import asyncio
import contextlib
import gc
import io
import weakref
from concurrent.futures import ThreadPoolExecutor

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from lecture_lib import explorers
from lecture_lib.explorers._display import garbage, sketch
from lecture_lib.explorers._display.svg import InlineSVG
from lecture_lib.explorers.style import course_style
from tests import hands

pytestmark = pytest.mark.filterwarnings("error")

PIXELS = np.arange(6).reshape(2, 3)
EXTRAS = {
    "title": lambda ax: ax.set_title("title"),
    "label": lambda ax: ax.set_xlabel("x"),
    "label's colour": lambda ax: ax.set_ylabel("t", color="red"),
    "label's place": lambda ax: ax.yaxis.set_label_coords(-0.03, 0.9),
    "limits": lambda ax: ax.set_ylim(0.5, 7),
    "inverted": lambda ax: ax.invert_xaxis(),
    "log scale": lambda ax: ax.set_yscale("log"),
    "grid": lambda ax: ax.grid(),
    "ticks": lambda ax: ax.set_xticks([1, 2], ["a", "b"]),
    "other ticks": lambda ax: ax.set(xticks=[1, 1.5, 5], yticks=[]),
    "turned ticks": lambda ax: ax.set_xticks([1, 2], ["a", "b"], rotation=40),
    "minor ticks": lambda ax: ax.set_xticks([1.1, 1.2], minor=True),
    "a tick that was returned": lambda ax: ax.set_xticks([1, 2, 3])[1].tick1line.set(markersize=12, marker="o"),
    "ticks from the axis's own list": lambda ax: (
        ax.set_xticks([1, 2, 3]),
        [ax.xaxis.majorTicks[index].label1.set_color("red") for index in (0, 2)],
    ),
    "ticks, then a new start": lambda ax: (ax.set_xticks([1, 2, 3]), ax.tick_params(reset=True, length=9)),
    "one tick's font": lambda ax: ax.get_yticklabels()[2].set(size=20, weight="bold"),
    "one grid line": lambda ax: ax.get_ygridlines()[3].set(visible=True, linestyle=":", color="red"),
    "ticks, then their style": lambda ax: (ax.get_xticklabels(), ax.tick_params(direction="in", labelsize=7, pad=9)),
    "names on an axis": lambda ax: ax.bar(["a", "b"], [1, -2]),
    "bars": lambda ax: (ax.barh([7, 8], [-4, 0]), ax.bar(50, 0, width=0), ax.axvspan(8, 9)),
    "histogram": lambda ax: ax.hist([5, 5, 9], log=True),
    "one tick": lambda ax: ax.set_xticks([1], ["a"], color="red"),
    "tick style": lambda ax: ax.tick_params(colors="red"),
    "one tick's label": lambda ax: ax.get_xticklabels()[2].set_color("red"),
    "formatter": lambda ax: ax.xaxis.set_major_formatter("{x:.1f} m"),
    "spine": lambda ax: ax.spines["bottom"].set_position(("data", 2)),
    "no axes": lambda ax: ax.set_axis_off(),
    "aspect": lambda ax: ax.set_aspect("equal"),
    "face": lambda ax: ax.set_facecolor("yellow"),
    "legend": lambda ax: ax.legend(),
    "wide legend": lambda ax: ax.legend([*ax.lines] * 3, ["a", "b\nb", "c"], ncols=2, mode="expand", title="key"),
    "legend outside": lambda ax: ax.legend(loc="upper left", bbox_to_anchor=(1, 1)),
    "figure's legend": lambda ax: ax.figure.legend(loc="outside lower center"),
    "figure's title": lambda ax: ax.figure.suptitle("all"),
    "twin": lambda ax: ax.twinx().plot([1, 2], [50, 10]),
    "inset": lambda ax: ax.inset_axes([0.1, 0.6, 0.2, 0.3]).plot([0, 1]),
    "hatching": lambda ax: ax.axvspan(1, 2, hatch="/"),
    "image": lambda ax: ax.imshow(PIXELS),
    "colour bar": lambda ax: ax.figure.colorbar(ax.scatter([1, 2], [1, 2], c=[1, 2])),
    "pyplot": lambda ax: (plt.title("title"), plt.colorbar(plt.contourf(PIXELS))),
    "a crowd": lambda ax: ax.plot(np.linspace(1, 2, 5000), np.ones(5000), "."),
}


def with_extra(name):
    def draw(ax, extra=False):
        ax.plot([1, 2, 3], [1, 3, 2], label="line")
        ax.set_ylabel("t")
        if extra:
            EXTRAS[name](ax)

    return draw


@pytest.mark.parametrize("name", EXTRAS)
def test_what_is_drawn_appears_and_then_goes(name):
    explorer = explorers.live(with_extra(name), extra=False)
    plain = explorer.frame
    explorer.set(extra=True)
    assert explorer.frame != plain
    # Nothing remembered from the plain picture has found its way in.
    assert explorer.frame == explorers.live(with_extra(name), extra=widgets.Checkbox(True)).frame
    explorer.set(extra=False)
    assert explorer.frame == plain
    assert not plt.get_fignums()


@pytest.mark.parametrize("name", EXTRAS)
def test_the_shortcuts_draw_what_plain_matplotlib_draws(name, monkeypatch):
    quick = explorers.live(with_extra(name), extra=True)
    monkeypatch.setattr(sketch, "Panel", Axes)
    monkeypatch.setattr(sketch, "_replaced", lambda *_: contextlib.nullcontext())
    assert quick.frame == explorers.live(with_extra(name), extra=True).frame


def test_ticks_that_were_put_off_come_with_their_places_and_words():
    seen = []
    explorers.live(lambda ax: seen.extend((t.get_loc(), t.label1.get_text()) for t in ax.set_yticks([1, 4], "ab")))
    assert seen == [(1, "a"), (4, "b")]
    with pytest.raises(ValueError, match="number of labels"):
        explorers.live(lambda ax: ax.set_xticks([1, 2], ["a"]))


@pytest.mark.parametrize("x", [[], [1], [1, 1, 2], [np.nan, np.nan], [1, np.inf, 2]], ids=str)
@pytest.mark.parametrize("marker", ["", "o", "|", "$a$"])
def test_translucent_markers_of_any_shape_and_number_are_drawn(marker, x):
    assert "nan" not in explorers.live(lambda ax: ax.scatter(x, x, marker=marker, alpha=0.3)).frame.overlay


def test_a_lone_tick_is_not_remembered():
    explorer = explorers.live(lambda ax, colour: ax.set_xticks([0.5], ["a"], color=colour), colour=["red", "blue"])
    for colour in ("blue", "red"):
        explorer.set(colour=colour)
    assert "#ff0000" in explorer.frame.overlay


def test_remembered_ticks_are_those_that_matplotlib_would_draw():
    explorer = explorers.live(lambda ax, top: ax.set(ylim=(0, top), xlabel="x"), top=(1, 9))
    for top in (2, 3, 2):
        explorer.set(top=top)
        renderer = InlineSVG(*explorer.picture.figure.bbox.size)
        with course_style():
            explorer.picture.figure.draw(renderer)
        assert renderer.markup() == explorer.frame.overlay


def test_controls_name_and_description_come_from_the_function(tmp_path):
    seen = []

    def bumps(axes, M=7, **others):
        """Some
        bumps."""
        seen.append((len(axes), M, others))

    explorer = explorers.live(bumps, panels=2, M=(0, 9), s=(0.0, 0.01), kind=["a", "b"], on=True, c=widgets.fixed(1))
    assert seen == [(2, 7, {"s": 0.005, "kind": "a", "on": True, "c": 1})]
    assert repr(explorer) == "<bumps: Some bumps.>"
    assert (explorer.controls["s"].step, explorer.controls["s"].readout_format) == (pytest.approx(0.001), ".3f")
    explorer.save(tmp_path / "bumps.png")
    assert (
        Image.open(io.BytesIO((tmp_path / "bumps.png").read_bytes())).height
        > 1.25 * Image.open(io.BytesIO(explorer.snapshot())).height
    )


def scatter(ax, points, n=0):
    ax.plot(*points, "o")


def test_a_point_lies_where_it_was_left_although_the_limits_are_automatic():
    explorer = explorers.live(scatter, points=([0, 1, 2], [0, 10, 5]), n=(0, 1))
    limits = explorer.picture.figure.axes[0].get_ylim()
    hands.drag(explorer, "point", (1, 2), index=1)
    assert explorer.points[1] == pytest.approx([0, 2, 5])
    assert explorer.picture.figure.axes[0].get_ylim() == limits
    explorer.set(points=([0, 1], [0, 100]))
    assert explorer.picture.figure.axes[0].get_ylim()[1] > 100


def test_fixed_points_keep_their_number_and_can_be_held_to_one_axis():
    explorer = explorers.live(scatter, points=explorers.Points([0, 2], [0, 1], fixed=True, along="x"))
    hands.add(explorer, (1, 0.5))
    hands.remove(explorer, 0)
    hands.drag(explorer, "point", (1, 0.5))
    assert explorer.points == pytest.approx(np.array([[1, 2], [0, 1]]))
    with pytest.raises(ValueError, match="exactly 2 points"):
        explorer.set(points=([0], [0]))


def test_a_function_that_fails_says_so_and_its_points_can_be_brought_back():
    explorer = explorers.live(lambda ax, points: ax.plot(max(points[0])), points=([1], [1]))
    with pytest.raises(ValueError):
        hands.remove(explorer, 0)
    assert "out of date" in explorer._view.stage.message["text"]
    hands.add(explorer, (1, 1))
    assert not explorer._view.stage.message


def test_a_filled_shape_sets_the_limits_as_on_any_axes():
    def draw(ax):
        ax.fill([1, 5, np.nan, 3], [-2, 0, 1, 7])
        ax.fill([0, 90, 0], [0, 0, 90], transform=ax.transAxes)

    with course_style():
        draw(plain := Figure().subplots())
        assert explorers.live(draw).picture.figure.axes[0].axis() == plain.axis()


def test_in_a_kernel_old_figures_go_between_steps_and_the_rest_when_the_student_stops(monkeypatch):
    monkeypatch.setattr(garbage, "_REST", 0.5)
    figures = weakref.WeakSet()

    async def steps():
        explorer = explorers.live(lambda ax, n: figures.add(ax.figure), n=(0, 99))
        for n in range(8):
            await asyncio.sleep(0.05)
            explorer.set(n=n)
        assert len(figures) <= 4
        await asyncio.sleep(1)
        assert (len(figures), gc.get_freeze_count()) == (1, 0)

    gc.disable()
    try:
        with ThreadPoolExecutor() as thread:  # a browser test may have left a loop running on this one
            thread.submit(asyncio.run, steps()).result()
    finally:
        gc.enable()
