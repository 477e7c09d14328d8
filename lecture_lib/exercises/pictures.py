"""A picture in the course's look, for drawing with a student's own functions. It loads matplotlib; checks do not."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from IPython.display import display
from matplotlib.axes import Axes

from lecture_lib.explorers import style
from lecture_lib.explorers.explorer import Still
from lecture_lib.explorers.picture import Picture

__all__ = ["picture", "style"]


@contextmanager
def picture(description: str, **settings: Any) -> Iterator[Axes]:
    """Axes to draw on, displayed when the block ends. ``settings``, such as ``xlabel``, go to ``Axes.set``."""
    with style.course_style():
        canvas = Picture(7.5, 3.8)
        (ax,) = canvas.panels(1)
        yield ax
        ax.set(**settings)
        if ax.get_legend_handles_labels()[0]:
            canvas.legend()
    display(Still(canvas, description=description))
