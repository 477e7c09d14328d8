"""Reading back what a picture really draws, so that a test can hold the prose to it."""

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.text import Text


def artist(explorer, name):
    """The one artist with this legend label, or this gid if it is in no legend."""
    children = [child for ax in explorer.picture.figure.axes for child in ax.get_children()]
    (found,) = [child for child in children if name in (child.get_label(), child.get_gid())]
    return found


def line(explorer, name):
    """The (x, y) of the line with this label or gid."""
    found = artist(explorer, name)
    assert isinstance(found, Line2D)
    return np.asarray(found.get_xdata(), float), np.asarray(found.get_ydata(), float)


def texts(explorer):
    """All visible text in the picture, one item to a line."""
    return "\n".join(text.get_text() for text in explorer.picture.figure.findobj(Text) if text.get_visible())
