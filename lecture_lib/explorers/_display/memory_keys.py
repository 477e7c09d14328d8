"""What a figure's layout and ticks depend on, so that a step which leaves those alone can reuse them."""

from typing import Any

from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import NullLocator


def of_axis(axis: Any) -> str | None:
    """All that decides how an axis is drawn, or None if its parts may have been styled one by one."""
    ax, major = axis.axes, axis.get_majorticklocs()
    minor = [] if isinstance(axis.minor.locator, NullLocator) else axis.get_minorticklocs()
    if _ticks_handled(axis) or 1 in (len(major), len(minor)) or axis.label.get_bbox_patch():
        return None
    return repr(
        (
            (axis.axis_name, axis.get_visible(), axis.get_label_position(), axis.labelpad, ax.bbox.bounds),
            axis.get_transform().transform([*axis.get_view_interval(), *major, *minor]).tolist(),
            (axis.major.formatter.format_ticks(major), axis.minor.formatter.format_ticks(minor)),
            (axis.major.formatter.get_offset(), axis._major_tick_kw, axis._minor_tick_kw),
            (_wording(axis.label), _wording(axis.offsetText)),
            [(spine._position, spine.get_bounds()) for spine in ax.spines.values()],
            # A spine may stand at a value on the other axis.
            [ax.viewLim.bounds for spine in ax.spines.values() if spine._position not in (None, ("outward", 0.0))],
        )
    )


def _ticks_handled(axis: Axis) -> bool:
    """matplotlib makes ticks only when they are asked for, except for the first."""
    return any(len(vars(axis).get(kind, ())) > 1 for kind in ("majorTicks", "minorTicks"))


def _wording(text: Text) -> tuple[Any, ...]:
    place = text.get_position(), text.get_rotation(), text.get_horizontalalignment(), text.get_verticalalignment()
    return (
        text.get_text(),
        text.get_visible(),
        text.get_color(),
        text.get_alpha(),
        hash(text.get_fontproperties()),
        place,
    )


def of_layout(figure: Figure) -> str | None:
    """What the margins depend on, roughly, so that the panels do not twitch at every step. None if unknown."""
    if figure.legends or figure.texts or figure.subfigs:
        return None
    needs: list[Any] = []
    for ax in list[Any](figure.axes):
        texts = [child for child in ax.get_children() if isinstance(child, Text) and child not in ax.texts]
        needs += [ax.name, ax.axison, ax.get_aspect(), ax.get_subplotspec(), len(ax.child_axes)]
        needs += [spine._position for spine in ax.spines.values()]
        needs += [_height(text) for text in (*texts, ax.xaxis.label, ax.yaxis.label)]
        for axis in (ax.xaxis, ax.yaxis):
            formatter = axis.get_major_formatter()
            longest = max(map(len, formatter.format_ticks(list(axis.get_majorticklocs()))), default=0)
            turned = _ticks_handled(axis) and axis.majorTicks[0].label1.get_rotation()
            needs += [longest, bool(formatter.get_offset()), axis.get_tick_params(), axis.get_label_position(), turned]
            needs += [axis.labelpad, axis.label.get_position()]
        if (legend := ax.get_legend()) and legend.get_bbox_to_anchor() is not ax.bbox:
            needs += [legend.get_bbox_to_anchor().bounds, [len(text.get_text()) for text in legend.get_texts()]]
    return repr(needs)


def _height(text: Text) -> tuple[int, Any]:
    return len(text.get_text().splitlines()), text.get_fontsize()
