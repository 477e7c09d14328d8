"""No setting of any control breaks any explorer, and every enabled control does something."""

import inspect
import io
import itertools
import random
import re

import ipywidgets as widgets
import numpy as np
import pytest
from matplotlib.lines import Line2D
from matplotlib.text import Text
from PIL import Image

from lecture_lib import explorers
from lecture_lib.explorers.controls import stops
from lecture_lib.explorers.style import course_style

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.parametrize("name", explorers.ALL)]


def is_slider(control):
    return not isinstance(control, widgets.Dropdown | widgets.Checkbox)


def ends(control):
    """Both ends of a slider, and every option of a menu or switch."""
    values = stops(control)
    return [values[0], values[-1]] if is_slider(control) else values


def ends_and_between(control):
    values = stops(control)
    picks = np.unique(np.linspace(0, len(values) - 1, 5).round().astype(int))
    return [values[pick] for pick in picks] if is_slider(control) else values


def every_choice(explorer):
    """The starting values, under each option of each menu and switch."""
    start = explorer.values
    menus = {name: control for name, control in explorer.controls.items() if not is_slider(control)}
    others = [{name: value} for name, menu in menus.items() for value in stops(menu) if value != start[name]]
    return [start | other for other in [{}, *others]]


def assert_sound(explorer):
    where = f"at {explorer.values}"
    assert not re.search(r"\b(nan|inf)\b", explorer.frame.table, re.IGNORECASE), where
    in_view = 0
    for artist in explorer.picture.moving_artists:
        if not artist.get_visible():
            continue
        if isinstance(artist, Text):
            assert not re.search(r"\b(nan|inf)\b", artist.get_text(), re.IGNORECASE), where
        elif isinstance(artist, Line2D):
            points = artist.get_xydata()
            # A row of two NaNs is a deliberate gap between strokes; any other is a failed calculation.
            points = points[~np.isnan(points).all(axis=1)]
            assert np.isfinite(points).all(), where
            in_view += artist.axes.bbox.count_contains(artist.get_transform().transform(points))
        else:
            in_view += 1
    assert in_view, f"the plot is empty {where}"
    assert not re.search(r"""[ "(]-?(nan|inf)[ ")]""", explorer.frame.overlay), where
    # In a page, a style or an id would reach other pictures, and an image would blink as it loads.
    assert set(re.findall(r"<(\w+)", explorer.frame.overlay)) <= {"svg", "g", "path"}, where
    assert " id=" not in explorer.frame.overlay, where


def test_every_control_works_and_changes_the_picture(name):
    explorer = explorers.ALL[name]()
    for setting in every_choice(explorer):
        for key, control in explorer.controls.items():
            explorer.set(**setting)
            enabled, frames = not control.disabled, set()
            for value in ends_and_between(control):
                control.value = value
                assert_sound(explorer)
                # Text alone is not a change of picture.
                frames.add(re.sub(r'<path class="lettering"[^>]*>', "", explorer.frame.overlay))
            if len(stops(control)) > 1:
                assert (len(frames) > 1) == enabled, f"{key} is {'enabled' if enabled else 'disabled'} at {setting}"


def test_all_controls_at_their_extremes_together(name):
    explorer = explorers.ALL[name]()
    for corner in itertools.product(*map(ends, explorer.controls.values())):
        explorer.set(**dict(zip(explorer.controls, corner, strict=True)))
        assert_sound(explorer)


def test_random_settings(name):
    explorer, rng = explorers.ALL[name](), random.Random(0)
    for _ in range(40):
        explorer.set(**{key: rng.choice(stops(control)) for key, control in explorer.controls.items()})
        assert_sound(explorer)


def test_only_moving_artists_change_and_reset_restores_the_start(name):
    explorer = explorers.ALL[name]()
    start = explorer.frame
    explorer.set(**{key: stops(control)[-1] for key, control in explorer.controls.items()})
    explorer.picture.redraw_background()
    with course_style():
        assert explorer.picture.background() == explorer.frame.background
    explorer.reset()
    assert explorer.frame == start
    assert np.asarray(Image.open(io.BytesIO(explorer.snapshot()))).std() > 10


def test_labels_stay_inside_the_picture_and_clear_of_the_legend(name):
    explorer = explorers.ALL[name]()
    figure = explorer.picture.figure
    for end in (None, 0, -1):
        if end is not None:
            explorer.set(**{key: stops(control)[end] for key, control in explorer.controls.items()})
        with course_style():
            figure.draw_without_rendering()
            legends = [legend.get_window_extent() for legend in figure.legends]
            axes = [axis for ax in figure.axes if ax.axison for axis in (ax.xaxis, ax.yaxis)]
            labels = [box for axis in axes if (box := axis.get_tightbbox())]
            texts = [artist for artist in explorer.picture.moving_artists if isinstance(artist, Text)]
            labels += [text.get_window_extent() for text in texts if text.get_visible() and text.get_text()]
        assert not [label for label in labels for legend in legends if label.overlaps(legend)], explorer.values
        for box in [*labels, *legends]:
            assert figure.bbox.padded(2).count_contains(box.corners()) == 4, (box, explorer.values)


def test_starting_values_are_arguments_and_are_checked(name):
    explorer = explorers.ALL[name]()
    assert set(explorer.main) <= set(explorer.controls) <= set(inspect.signature(explorers.ALL[name]).parameters)
    last = {key: stops(control)[-1] for key, control in explorer.controls.items() if is_slider(control)}
    assert explorers.ALL[name](**last).values == explorer.values | last
    with pytest.raises(ValueError, match="must be"):
        explorers.ALL[name](**{next(iter(last)): 10**9})
