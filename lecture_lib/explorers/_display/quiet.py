"""Keeps a step of a picture from flashing the notebook's signs that Python is busy.

JupyterLab answers "busy" with a new icon and status bar. That uses up a refresh of the screen, and the picture then
waits for the next. "Idle" still follows each step, since a slider waits for it, and a slow picture has its own notice.
"""

import functools
from collections.abc import Iterable
from typing import Any
from weakref import WeakValueDictionary

import ipykernel
import ipywidgets as widgets
from IPython.core.getipython import get_ipython

_hushed: WeakValueDictionary[str, widgets.Widget] = WeakValueDictionary()


def hush(parts: Iterable[widgets.Widget]) -> None:
    """Messages to these widgets are no longer announced."""
    _hushed.update({part.model_id: part for part in parts})
    kernel = getattr(get_ipython(), "kernel", None)
    # From version 7 ipykernel itself leaves some widget messages unannounced, so its front ends allow for that.
    if hasattr(kernel, "_publish_status") and ipykernel.version_info >= (7,):
        _filter_status(kernel)


@functools.cache
def _filter_status(kernel: Any) -> None:
    publish = kernel._publish_status

    def publish_unless_hushed(status: str, channel: str, parent: Any = None) -> None:
        request = parent or kernel.get_parent(channel)
        if status != "busy" or request.get("content", {}).get("comm_id") not in _hushed:
            publish(status, channel, parent)

    kernel._publish_status = publish_unless_hushed
