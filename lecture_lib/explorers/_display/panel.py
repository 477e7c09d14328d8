"""matplotlib's Axes, without work that a picture drawn anew at every step cannot afford. They draw just the same."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis, Tick, XAxis, YAxis
from matplotlib.patches import Polygon, Rectangle


class Panel(Axes):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.xaxis.__class__, self.yaxis.__class__ = _QuickXAxis, _QuickYAxis

    def _update_patch_limits(self, patch: Any) -> None:
        """matplotlib searches each edge of a bar or a fill for a bulge, which can take most of a step."""
        is_straight = type(patch) is Polygon or (type(patch) is Rectangle and patch.get_width())
        if is_straight and patch.get_data_transform() is self.transData:
            self.update_datalim(patch.get_patch_transform().transform(patch.get_path().vertices))
        else:
            super()._update_patch_limits(patch)  # type: ignore[misc]


class _QuickAxis(Axis):
    """Building an axis's ticks takes as long as all the rest of a step."""

    _putting_off_ticks = False
    _ticks_promised = 1

    @property
    def majorTicks(self) -> list[Tick]:
        ticks: list[Tick] = vars(self).setdefault("majorTicks", [])
        while len(ticks) < self._ticks_promised:
            ticks.append(_copied(ticks[0]) if ticks else self._get_tick(major=True))  # type: ignore[attr-defined]
        return ticks

    @majorTicks.deleter
    def majorTicks(self) -> None:
        vars(self).update(majorTicks=[], _ticks_promised=1)

    def set_ticks(self, ticks: Any, labels: Any = None, **options: Any) -> Any:
        """Unless they are styled, the ticks are not built until one is wanted. A remembered axis wants none."""
        if options:
            return super().set_ticks(ticks, labels, **options)
        self._putting_off_ticks = True
        try:
            super().set_ticks(ticks, labels)
        finally:
            self._putting_off_ticks = False
        return _TicksWhenWanted(self, len(ticks))

    def get_major_ticks(self, numticks: int | None = None) -> list[Tick]:
        count = len(self.get_majorticklocs()) if numticks is None else numticks
        self._ticks_promised = max(self._ticks_promised, count)
        return [] if self._putting_off_ticks else self.majorTicks[:count]


class _QuickXAxis(_QuickAxis, XAxis):
    pass


class _QuickYAxis(_QuickAxis, YAxis):
    pass


@dataclass
class _TicksWhenWanted(Sequence[Tick]):
    axis: Axis
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: Any) -> Any:
        self.axis.get_majorticklabels()  # gives each its place and its words
        return self.axis.get_major_ticks(self.length)[index]


def _copied(tick: Tick) -> Tick:
    """Styling a part replaces what it holds, so copies can share that. Only a font is changed in place."""
    new = copy.copy(tick)
    for part in ("tick1line", "tick2line", "gridline", "label1", "label2"):
        setattr(new, part, copy.copy(getattr(tick, part)))
    for label in (new.label1, new.label2):
        label.set_fontproperties(label.get_fontproperties().copy())
    return new
