"""A picture that is drawn from nothing at every step, so that nothing can be left over from the last.

Most of the time of a new figure goes on its layout, its ticks and its pixels. So the layout and the ticks are
remembered by what they depend on, and the whole figure is the moving layer, or a PNG if that layer would draw it badly.
"""

import asyncio
import functools
import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from matplotlib._pylab_helpers import Gcf
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.offsetbox import OffsetBox
from PIL import Image

from lecture_lib.explorers._display import garbage, memory_keys
from lecture_lib.explorers._display.panel import Panel
from lecture_lib.explorers._display.svg import InlineSVG
from lecture_lib.explorers.picture import SCREEN_DPI, Picture
from lecture_lib.explorers.style import course_style

# Beyond this a browser shows a PNG sooner.
_MOST_SHAPES = 3000
_MOST_REMEMBERED = 200
_PAUSE = 0.04  # seconds, for the last picture to reach the page


class Sketch(Picture):
    def __init__(self, count: int) -> None:
        super().__init__()
        self.count = count
        self.panels(count)
        self._spare: list[Figure] = []
        self._layouts: dict[object, list[Any]] = {}
        self._layout: list[Any] = []
        self._ticks: dict[object, list[Any]] = {}
        self._layers: tuple[bytes, str] | None = None

    @contextmanager
    def afresh(self) -> Iterator[list[Axes]]:
        """Empty panels, which become the picture if the block succeeds."""
        self._prepare()
        figure = self._spare.pop()
        # As pyplot's current figure, it also gets what plt.title or plt.colorbar draw.
        number = max(Gcf.figs, default=0) + 1
        Gcf.set_active(FigureManagerBase(figure.canvas, number))
        try:
            yield figure.axes
        finally:
            Gcf.figs.pop(number, None)
        self.figure, self._layers = figure, None
        self.moving_artists = [artist for ax in figure.axes for artist in ax.get_children()]
        with suppress(RuntimeError):  # outside a kernel there is no loop
            asyncio.get_running_loop().call_later(_PAUSE, self._between_steps)

    def _between_steps(self) -> None:
        garbage.collect_recent()
        self._prepare()

    def _prepare(self) -> None:
        """Empty axes take a third of a step, so they are made between steps if there is time."""
        if not self._spare:
            with course_style():
                empty = Picture()
                empty.panels(self.count, subplot_kw={"axes_class": Panel})
                self._spare.append(empty.figure)

    def background(self) -> bytes:
        return self._drawn()[0]

    def overlay(self) -> str:
        return self._drawn()[1]

    def _drawn(self) -> tuple[bytes, str]:
        if self._layers is None:
            self._fix_layout()
            try:
                self._layers = _blank(), self._as_svg()
            except NotImplementedError:
                self._layers = self.png(1.5 * SCREEN_DPI), InlineSVG(*self.figure.bbox.size).markup()
        return self._layers

    def _as_svg(self) -> str:
        renderer = _ShapesOnly(*self.figure.bbox.size)
        axes = [axis for ax in self.figure.axes if type(ax) in (Axes, Panel) for axis in (ax.xaxis, ax.yaxis)]
        legends = [legend for ax in self.figure.axes if (legend := ax.get_legend())]
        with ExitStack() as shortcuts:
            for axis in axes:
                shortcuts.enter_context(_replaced(axis, "draw", functools.partial(self._draw_axis, axis, axis.draw)))
            # A legend measures each of its entries five times over.
            for box in (box for legend in legends for box in legend.findobj(OffsetBox)):
                shortcuts.enter_context(_replaced(box, "get_bbox", functools.cache(box.get_bbox)))
            self.figure.draw(renderer)
        return renderer.markup()

    def _draw_axis(self, axis: Axis, draw: Callable[[InlineSVG], None], renderer: InlineSVG) -> None:
        key, first = memory_keys.of_axis(axis), len(renderer.elements)
        if key in self._ticks:
            renderer.elements += self._ticks[key]
            return
        draw(renderer)
        if key is not None:
            _remember(self._ticks, key, renderer.elements[first:])

    def _fix_layout(self) -> None:
        figure = self.figure
        if not isinstance(engine := figure.get_layout_engine(), ConstrainedLayoutEngine):
            return
        if not (self.dragging and len(self._layout) == len(figure.axes)):
            needs = memory_keys.of_layout(figure)
            if needs is None or needs not in self._layouts:
                engine.execute(figure)
                _remember(self._layouts, needs, [ax.get_position(original=True) for ax in figure.axes])
            self._layout = self._layouts[needs]
        for ax, position in zip(figure.axes, self._layout, strict=True):
            ax.set_position(position)
        figure.set_layout_engine(None)
        for legend in figure.legends:
            legend.set_bbox_to_anchor(legend.get_bbox_to_anchor().transformed(figure.transFigure.inverted()))


class _ShapesOnly(InlineSVG):
    def draw_image(self, *_: Any, **__: Any) -> None:
        raise NotImplementedError

    draw_quad_mesh = draw_gouraud_triangles = draw_tex = draw_image

    def draw_markers(self, gc: Any, marker_path: Any, marker_trans: Any, path: Any, *rest: Any, **more: Any) -> None:
        if len(path.vertices) > _MOST_SHAPES:
            raise NotImplementedError
        super().draw_markers(gc, marker_path, marker_trans, path, *rest, **more)

    def draw_path(self, *arguments: Any, **more: Any) -> None:
        if len(self.elements) > _MOST_SHAPES:
            raise NotImplementedError
        super().draw_path(*arguments, **more)


@contextmanager
def _replaced(thing: object, method: str, replacement: object) -> Iterator[None]:
    vars(thing)[method] = replacement
    try:
        yield
    finally:
        del vars(thing)[method]


def _remember(memory: dict[object, Any], key: object, value: Any) -> None:
    if len(memory) >= _MOST_REMEMBERED:
        memory.clear()
    memory[key] = value


@functools.cache
def _blank() -> bytes:
    png = io.BytesIO()
    Image.new("RGB", (1, 1), "white").save(png, "png")
    return png.getvalue()
