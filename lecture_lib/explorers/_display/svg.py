"""A matplotlib renderer for SVG that goes straight into a web page.

matplotlib's own writes a style sheet and ids. In a page the first would restyle everything else, and the second would
point into other pictures, which lose their clipping and markers whenever JupyterLab hides them.
"""

import itertools
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from lecture_lib._numerics.arrays import Array
from lecture_lib.explorers._display import lettering, path_data

_CAPS = {"butt": "butt", "round": "round", "projecting": "square"}
_Box = tuple[float, float, float, float]


class InlineSVG(lettering.Typesetter):
    """Draw artists with it, then take ``markup``. Lengths are in points, with y upward as in matplotlib."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = width, height
        self.elements: list[tuple[_Box | None, str]] = []

    def markup(self) -> str:
        groups = itertools.groupby(self.elements, key=lambda element: element[0])
        body = "".join(_clipped(box, "".join(element for _, element in group)) for box, group in groups)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width:g} {self.height:g}" aria-hidden="true">'
            f'<g transform="matrix(1 0 0 -1 0 {self.height:g})">{body}</g></svg>'
        )

    def draw_path(self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None) -> None:
        # Cutting a filled shape at the edge would change what is inside it.
        page = (0, 0, self.width, self.height) if rgbFace is None else None
        simplify = path.should_simplify and rgbFace is None
        path = path.cleaned(transform, remove_nans=True, clip=page, simplify=simplify, curves=True)
        if data := path_data.absolute(path):
            is_bar = not gc.get_linewidth() and _is_upright_block(path)
            self._add(gc, f'<path {_paint(gc, rgbFace, crisp=is_bar)} d="{data}"/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        points = trans.transform(path.vertices)
        points = points[(np.abs(points) < 1e5).all(axis=1)]  # without gaps, and points far off the scale
        if marker_path is Path.unit_circle():
            r = round(marker_trans.get_matrix()[0, 0], 2)
            shape = f"m{r:g} 0a{r:g} {r:g} 0 0 1 {-2 * r:g} 0a{r:g} {r:g} 0 0 1 {2 * r:g} 0z"
        else:
            shape = _marker(marker_path, marker_trans.get_matrix().tobytes())
        points, count = _in_layers(points, gc, rgbFace, marker_path, marker_trans)
        markers = [f"M{x:.2f} {y:.2f}{shape}" for x, y in points.tolist()]
        paths = "".join(f'<path d="{"".join(markers[first::count])}"/>' for first in range(count))
        self._add(gc, f"<g {_paint(gc, rgbFace)}>{paths}</g>")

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
        data = lettering.outline(s, prop, ismath, x, y, angle)
        self._add(gc, f'<path class="lettering" {_colour("fill", gc.get_rgb())} d="{data}"/>')

    def draw_image(self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None) -> None:
        """As strokes. Firefox would paint the rest before an embedded PNG had loaded, and so blink at every step."""
        height, width = im.shape[:2]
        if transform is None:
            to_page, opacity = Affine2D(), 1.0
        else:
            to_page, opacity = Affine2D().scale(1 / width, 1 / height) + transform, gc.get_alpha()
        matrix = " ".join(f"{value:g}" for value in Affine2D(to_page.get_matrix()).translate(x, y).to_values())
        paths = "".join(f'<path stroke="{colour}" d="{data}"/>' for colour, data in path_data.pixel_runs(im))
        look = f'fill="none" opacity="{opacity:g}" shape-rendering="crispEdges"'
        self._add(gc, f'<g {look} transform="matrix({matrix})">{paths}</g>')

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> tuple[float, float, float]:
        return lettering.extent(s, prop, ismath)

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def flipy(self) -> bool:
        return False

    def option_scale_image(self) -> bool:
        return True

    def _add(self, gc: GraphicsContextBase, element: str) -> None:
        if gc.get_hatch() or gc.get_clip_path()[0] is not None:
            raise NotImplementedError("a moving artist cannot be hatched, or clipped to any shape but a rectangle")
        box = gc.get_clip_rectangle()
        self.elements.append((None if box is None else box.bounds, element))


@lru_cache(maxsize=64)
def _marker(path: Path, matrix: bytes) -> str:
    outline = path.cleaned(Affine2D(np.frombuffer(matrix).reshape(3, 3)), curves=True)
    return path_data.stamp(outline.vertices, outline.codes)


def _in_layers(points: Array, gc: GraphicsContextBase, face: Any, marker: Path, scale: Transform) -> tuple[Array, int]:
    """The points and a number n, such that every nth marker can share an element. A few are laid out much sooner."""
    edge = gc.get_linewidth()
    colours = {tuple(colour) for colour in (face, gc.get_rgb() if edge else None) if colour is not None}
    if len(points) < 2 or len(colours) > 1:  # with two colours it matters which marker is on top
        return points, len(points)
    if all(alpha == 1 for *_, alpha in colours):
        return points, 1
    # Translucent markers darken where they overlap, but not within one element. A sharp corner juts out two edges.
    width = 2 * np.abs(scale.transform(marker.vertices)[:, 0]).max(initial=0) + 4 * edge
    points = points[np.argsort(points[:, 0], kind="stable")]
    next_clear = np.searchsorted(points[:, 0], points[:, 0] + width, side="right")
    return points, int(np.max(next_clear - np.arange(len(points))))


def _clipped(box: _Box | None, elements: str) -> str:
    """A nested svg crops its contents, and unlike a clip path it needs no id."""
    if box is None:
        return elements
    x, y, width, height = (f"{value:.2f}" for value in box)
    return f'<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">{elements}</svg>'


def _is_upright_block(path: Path) -> bool:
    """A rectangle that can be rounded to whole pixels, as in a PNG, without turning jagged or vanishing."""
    vertices = np.asarray(path.vertices)
    if len(vertices) != 6:  # four corners, a close and a stop
        return False
    corners = vertices[:4].tolist()
    sides = [(abs(x1 - x0), abs(y1 - y0)) for (x0, y0), (x1, y1) in itertools.pairwise([*corners, corners[0]])]
    return all(min(side) == 0 and max(side) >= 1 for side in sides)


def _paint(gc: GraphicsContextBase, face: Any, *, crisp: bool = False) -> str:
    if face is not None and gc.get_forced_alpha():
        face = (*face[:3], gc.get_alpha())
    paint = 'fill="none"' if face is None else _colour("fill", tuple(face))
    # Or seams would show between the bars of a histogram, and the bands of a filled contour.
    if face is not None and (crisp or not gc.get_antialiased()):
        paint += ' shape-rendering="crispEdges"'
    if gc.get_linewidth():
        paint += (
            f' {_colour("stroke", gc.get_rgb())} stroke-width="{gc.get_linewidth():g}"'
            f' stroke-linejoin="{gc.get_joinstyle()}" stroke-linecap="{_CAPS[gc.get_capstyle()]}"'
        )
        offset, dashes = gc.get_dashes()
        if dashes is not None:
            lengths = " ".join(f"{length:g}" for length in np.asarray(dashes))
            paint += f' stroke-dasharray="{lengths}" stroke-dashoffset="{offset:g}"'
    return paint


@lru_cache(maxsize=512)
def _colour(attribute: str, rgba: Any) -> str:
    return f'{attribute}="{to_hex(rgba, keep_alpha=True)}"'
