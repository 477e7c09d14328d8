"""The Explorer: controls, a picture, and the function that joins them."""

import functools
import itertools
import os
import textwrap
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ipywidgets as widgets
from threadpoolctl import ThreadpoolController

from lecture_lib._numerics.arrays import Array
from lecture_lib.explorers._display import export, on_screen
from lecture_lib.explorers._display.pointer import Pointer
from lecture_lib.explorers._display.view import Frame, View
from lecture_lib.explorers.controls import Control, check_value, readout, typed
from lecture_lib.explorers.handles import Handle
from lecture_lib.explorers.picture import Picture
from lecture_lib.explorers.points import Points
from lecture_lib.explorers.style import course_style
from lecture_lib.explorers.weight_table import WeightTable

# Found at the first redraw, when numpy and scipy have each loaded their BLAS.
_thread_pools = functools.cache(ThreadpoolController)

_STILL = "This is a still. To bring it to life, choose Run ▸ Run All Cells."
_CAPTION_WIDTH = 125  # letters


class Explorer:
    """A live picture. Leave it as the last line of a cell to show it.

    ``update`` takes each control's value by name, changes the picture's moving artists, and may return a table.
    ``description`` says in words what the picture shows. ``main`` names the controls that stay live on the
    static site. ``applies`` maps a control's name to a test of the current values; while that is false, the
    control is disabled. ``header`` is a widget to show above the controls. ``points`` can be edited by hand, and
    ``handles`` move controls.
    """

    name = "explorer"

    def __init__(
        self,
        picture: Picture,
        controls: Mapping[str, Control],
        update: Callable[..., WeightTable | None],
        *,
        description: str,
        main: Sequence[str],
        applies: Mapping[str, Callable[[Any], bool]] | None = None,
        header: widgets.Widget | None = None,
        points: Points | None = None,
        handles: Sequence[Handle] = (),
    ) -> None:
        for name, control in controls.items():
            if not (isinstance(control, widgets.DOMWidget) and control.has_trait("value")):
                raise ValueError(f"{name} must be an ipywidgets control with a value, but is {control!r}")
            if isinstance(control, widgets.SelectionRangeSlider) and not control.value:
                # It shows its first option, but has no value, and could not be given none again.
                control.value = (control._options_values[0],) * 2
        self.picture = picture
        self.controls = dict(controls)
        self.description = description
        self.main = tuple(main)
        self.table: WeightTable | None = None
        self.frame: Frame
        self._update = update
        self._applies = dict(applies or {})
        self._start = self.values
        self._setting_several = False
        self._points = points
        self._idle: Sequence[str] = ()
        self._pointer = Pointer(picture, self.controls, [*(points.handles if points is not None else ()), *handles])

        # ipywidgets holds its widgets until they are closed, so they must not hold the explorer.
        this = weakref.proxy(self)
        self._view = View([*self.controls.values()], description, picture.figure.get_size_inches(), header)
        self._view.add_button("Reset", "Go back to the start", lambda _: this.reset())
        self._view.add_button("Save", "Save this picture beside the notebook", lambda _: this._save_new_file())
        self._view.stage.on_msg(lambda _, message, __: this._receive(message))
        redraw = weakref.WeakMethod(self.redraw)
        for control in self.controls.values():
            control.observe(lambda _: (method := redraw()) and method(), "value")
        weakref.finalize(self, self._view.close).atexit = False
        self.redraw()

    @property
    def values(self) -> dict[str, Any]:
        """Each control's value, by name."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def points(self) -> tuple[Array, Array] | None:
        """Copies of the points (x, t) as they are now, or None if the picture has none to edit."""
        return None if self._points is None else (self._points.x.copy(), self._points.t.copy())

    def set(self, **values: Any) -> None:
        """Move several controls, and with ``points=(x, t)`` replace the points, in one redraw."""
        new_points = None
        if self._points is not None and "points" in values:
            new_points = self._points.checked(values.pop("points"))
        for name, value in values.items():
            if name not in self.controls:
                raise ValueError(f"{self.name} has no control {name!r}; it has {', '.join(self.controls)}")
            check_value(self.controls[name], value)
        with self._one_redraw():
            self._move(values)
            if self._points is not None and new_points is not None:
                self._points.follow(self.values)
                self._points.replace(new_points)

    def reset(self) -> None:
        """Go back to the starting values and points."""
        with self._one_redraw():
            self._pointer.let_go()
            self._move(self._start)
            if self._points is not None:
                self._points.reset()

    def redraw(self) -> None:
        """Bring the picture up to date. Moving a control calls this."""
        if self._setting_several:
            return
        values, points = self.values, self._points
        try:
            # These matrices are small. More threads only fight the browser, and each other, for the cores.
            with course_style(), _thread_pools().limit(limits=1, user_api="blas"):
                self.table = self._update(**values) if points is None else points.draw(self._update, values)
                self._pointer.hold_axes()
                table = self.table.html() if self.table else ""
                self.frame = Frame(self.picture.background(), self.picture.overlay(), table)
                self._disable_idle_controls()
                handles = self._pointer.offered()
        except Exception as error:
            # JupyterLab sends a widget's traceback to a log that nobody has open.
            self._view.say(f"The picture is out of date. {type(error).__name__}: {error}", error=True)
            raise
        self._view.show(
            self.frame,
            handles=handles,
            hint=" ".join([*self._pointer.hints(), *self._remarks()]),
            way_back=points is not None and bool(points.way_back()),
            caption=self._caption(_STILL),
        )

    def snapshot(self) -> bytes:
        """The current picture, as PNG bytes."""
        with course_style():
            return self.picture.png()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the current picture, with its table and settings, for slides. The suffix picks .png, .pdf or .svg."""
        with course_style(), export.extended(self.picture, self.table, self._caption()) as area:
            self.picture.figure.savefig(path, dpi=240, bbox_inches=area)

    @contextmanager
    def _one_redraw(self) -> Iterator[None]:
        """If the block fails, the controls go back, and so still match the picture."""
        before = self.values
        with course_style():
            self._setting_several = True
            try:
                yield
            except Exception:
                self._move(before)
                raise
            finally:
                self._setting_several = False
            self.redraw()

    def _move(self, values: Mapping[str, Any]) -> None:
        # In the controls' order, since one may set the range of a later one.
        for name, control in self.controls.items():
            if name in values and control.value is not values[name] and not control.traits()["value"].read_only:
                control.value = values[name]

    def _disable_idle_controls(self) -> None:
        values, were_idle = SimpleNamespace(**self.values), self._idle
        self._idle = () if self._points is None else self._points.idle_controls()
        for name in self.controls.keys() & {*self._applies, *self._idle, *were_idle}:
            applies = name not in self._applies or self._applies[name](values)
            self.controls[name].disabled = name in self._idle or not applies

    def _receive(self, message: Mapping[str, Any]) -> None:
        """Act on a message from the page. Its answer goes with the new frame, and lets the page send the next."""
        with self._view.stage.hold_sync():
            self._view.stage.answered = message["id"]
            if message["action"] == "type":
                self._type(list(self.controls)[message["control"]], message["text"])
            elif message["action"] == "way back" and self._points is not None:
                self.set(**self._points.come_back())
            elif message["action"] != "ping":
                with self._one_redraw():
                    self._move(self._pointer.act(message))

    def _type(self, name: str, text: str) -> None:
        try:
            value = typed(self.controls[name], text)
        except ValueError as error:
            self._view.say(str(error), error=True)
        else:
            self.set(**{name: value})

    def _remarks(self) -> list[str]:
        return [] if self._points is None else self._points.remarks()

    def _caption(self, *last_words: str) -> str:
        """The settings, and whatever else is needed to read the picture away from its controls."""
        enabled = {name: control for name, control in self.controls.items() if not getattr(control, "disabled", False)}
        settings = ",  ".join(f"{getattr(c, 'description', '') or name}: {readout(c)}" for name, c in enabled.items())
        lines = (settings, " ".join([*self._remarks(), *last_words]))
        return "\n".join(part for line in lines for part in textwrap.wrap(line, _CAPTION_WIDTH))

    def _save_new_file(self) -> None:
        paths = (Path(f"{self.name}-{count}.png") for count in itertools.count(1))
        path = next(path for path in paths if not path.exists())
        try:
            self.save(path)
        except OSError as error:
            self._view.say(f"Could not save the picture: {error}", error=True)
        else:
            self._view.say(f"Saved {path.resolve()}")

    def _repr_mimebundle_(self, **_: object) -> export.MimeBundle:
        on_screen.keep(self)
        with course_style():
            data, metadata = export.still_bundle(self.picture, repr(self), self.table, self._caption(_STILL))
        live_data, live_metadata = self._view.bundle()
        return live_data | data, live_metadata | metadata

    def __repr__(self) -> str:
        return f"<{self.name}: {self.description}>"


class Still:
    """A picture with no controls."""

    def __init__(self, picture: Picture, *, description: str) -> None:
        self.picture = picture
        self.description = description

    def _repr_mimebundle_(self, **_: object) -> export.MimeBundle:
        with course_style():
            return export.still_bundle(self.picture, repr(self))

    def __repr__(self) -> str:
        return f"<picture: {self.description}>"
