"""The widgets that show an explorer: ipywidgets' controls above, and one of our own for the picture."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from lecture_lib.explorers._display import quiet
from lecture_lib.explorers._display.export import MimeBundle
from lecture_lib.explorers.controls import Control
from lecture_lib.explorers.weight_table import TABLE_WIDTH
from lecture_lib.stills import WIDGET_VIEW

_showing: Counter[widgets.Widget] = Counter()


def _joined(*names: str) -> str:
    return "\n".join((files(__package__) / name).read_text(encoding="utf-8") for name in names)


@dataclass(frozen=True)
class Frame:
    """What is on screen at one setting: a PNG, the SVG over it, and the table's HTML (or "")."""

    background: bytes
    overlay: str
    table: str


class Stage(anywidget.AnyWidget):
    """The two layers, the table, the handles and the words under them. Only what changes is sent."""

    # A widget is one module, so these share a scope.
    _esm = _joined("kernel.js", "handles.js", "keys.js", "markup.js", "saving.js", "stage.js")
    _css = _joined("explorer.css", "handles.css", "weight_table.css")

    background = traitlets.Bytes().tag(sync=True)
    overlay = traitlets.Unicode().tag(sync=True)
    table = traitlets.Unicode().tag(sync=True)
    handles: Any = traitlets.List().tag(sync=True)
    hint = traitlets.Unicode().tag(sync=True)
    # Whether there are edited points at another setting of the controls.
    way_back = traitlets.Bool().tag(sync=True)
    message: Any = traitlets.Dict().tag(sync=True)
    # The id of the page's last message to have been dealt with.
    answered = traitlets.Unicode().tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)
    # In inches: the picture's width and height, and the table's width.
    sizes: Any = traitlets.List().tag(sync=True)
    # For the still in a saved notebook: its caption, and the id of the widget that it stands in for.
    caption = traitlets.Unicode().tag(sync=True)
    card = traitlets.Unicode().tag(sync=True)


class View:
    def __init__(
        self, controls: Sequence[Control], description: str, size: Iterable[float], header: widgets.Widget | None
    ) -> None:
        self.stage = Stage(description=description, sizes=[*map(float, size), TABLE_WIDTH])
        self._buttons = _styled(widgets.VBox(), "lecture-buttons")
        bar = widgets.HBox([_styled(widgets.HBox(controls), "lecture-controls"), self._buttons])
        parts = [_styled(bar, "lecture-bar"), self.stage]
        self.root = _styled(widgets.VBox([header, *parts] if header else parts), "lecture-explorer")
        self.stage.card = self.root.model_id
        self._parts = _family(self.root)
        _showing.update(self._parts)
        quiet.hush([*controls, self.stage])

    def add_button(self, label: str, tooltip: str, action: Callable[[object], None]) -> None:
        button = widgets.Button(description=label, tooltip=tooltip)
        button.on_click(action)
        self._buttons.children += (button,)

    def show(self, frame: Frame, **rest: Any) -> None:
        """In one message: a second costs some 5 ms a step."""
        with self.stage.hold_sync():
            self.stage.message = {}
            for name, value in (vars(frame) | rest).items():
                setattr(self.stage, name, value)

    def say(self, message: str, *, error: bool = False) -> None:
        self.stage.message = {"text": message, "role": "alert" if error else "status"}

    def bundle(self) -> MimeBundle:
        """anywidget's, pointed at the whole card. It has what Colab needs, and ipywidgets 7 gives a box none."""
        bundle = self.stage._repr_mimebundle_()
        assert bundle is not None
        data, metadata = bundle
        return {WIDGET_VIEW: data[WIDGET_VIEW] | {"model_id": self.root.model_id}}, metadata

    def close(self) -> None:
        """ipywidgets holds every widget until it is closed. A control that another explorer shows stays open."""
        _showing.subtract(self._parts)
        for widget in _family(self.root):
            if _showing[widget] <= 0:
                del _showing[widget]
                widget.close()


def _styled(widget: widgets.DOMWidget, css_class: str) -> widgets.DOMWidget:
    widget.add_class(css_class)
    return widget


def _family(widget: widgets.Widget) -> list[widgets.Widget]:
    """A widget and all that it is made of: a layout or a style is a widget too."""
    parts = (*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None))
    return [*(member for part in parts if part is not None for member in _family(part)), widget]
