"""matplotlib's SVG renderer, tuned for drawing nearly the same frame again and again."""

import io
import itertools
import re
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Transform

_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_PATH_DATA = re.compile(r' d="M [^"]*"')
_SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")


class OverlayRenderer(RendererSVG):
    """Writes a line of text or a set of markers as one shape, where matplotlib writes an element for each.

    The browser builds a shadow tree for each of those, and both it and the kernel spend much of a step on them.
    """

    def __init__(self, width: float, height: float, svg: io.StringIO) -> None:
        super().__init__(width, height, svg, metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
        self._marker_ids = (f"marker{count}" for count in itertools.count())

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> tuple[float, float, float]:
        return _extent(s, prop.copy(), ismath)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if gc.get_clip_rectangle() is not None or gc.get_clip_path()[0] is not None:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        scale = prop.get_size_in_points() / text_to_path.FONT_SCALE / 10
        self.writer.element(
            "path",
            d=_outline(s, prop.copy(), ismath),
            fill=to_hex(gc.get_rgb()),
            opacity=f"{gc.get_rgb()[3]:g}",
            transform=f"translate({x:.2f} {y:.2f}) rotate({-angle:g}) scale({scale:g} {-scale:g})",
        )

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        points = trans.transform(path.vertices) * (1, -1) + (0, self.height)
        points = points[(np.abs(points) < 1e5).all(axis=1)]  # without gaps, and points far off the scale
        box = gc.get_clip_rectangle()
        if len(points) < 3 or box is None or gc.get_clip_path()[0] is not None:
            super().draw_markers(gc, marker_path, marker_trans, path, trans, rgbFace)
            return
        # The marker is drawn once, in the middle where nothing crops it, and hung on an invisible polyline.
        name, middle, unclipped = next(self._marker_ids), (self.width / 2, self.height / 2), self.new_gc()
        unclipped.copy_properties(gc)
        unclipped.set_clip_rectangle(None)
        anchor = {"refX": f"{middle[0]:g}", "refY": f"{middle[1]:g}"}
        self.writer.start("marker", anchor, id=name, markerUnits="userSpaceOnUse", overflow="visible")
        self.draw_path(unclipped, marker_path, marker_trans + Affine2D().translate(*middle), rgbFace)
        self.writer.end("marker")
        window = [f"{value:.2f}" for value in (box.x0, self.height - box.y1, box.width, box.height)]
        self.writer.start(
            "svg", dict(zip(["x", "y", "width", "height"], window, strict=True)), viewBox=" ".join(window)
        )
        coordinates = " ".join(f"{value:.2f}" for value in points.ravel().tolist())
        self.writer.element("polyline", points=coordinates, style=f"fill:none;marker:url(#{name})")
        self.writer.end("svg")


def compact(svg: str) -> str:
    """Paths to a hundredth of a point, where matplotlib writes millionths."""
    return _PATH_DATA.sub(lambda data: _SPARE_DIGITS.sub("", data[0]), svg)


_extent = lru_cache(maxsize=512)(text_to_path.get_text_width_height_descent)


@lru_cache(maxsize=256)
def _outline(s: str, prop: FontProperties, ismath: Any) -> str:
    """SVG path data, in whole thousandths of the font's size."""
    vertices, codes = text_to_path.get_text_path(prop, s, ismath)
    points = np.rint(10 * np.reshape(vertices, (-1, 2))).astype(int).tolist()
    data, last = [], None
    for (x, y), code in zip(points, codes, strict=True):
        if code != Path.CLOSEPOLY:
            data.append(f"{_COMMANDS[code] if code != last or code == Path.MOVETO else ' '}{x} {y}")
        last = code
    return "".join(data)
