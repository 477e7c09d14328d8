"""The controls that explorers are made of. Each refuses a starting value that is out of its range."""

import math
import numbers
from collections.abc import Mapping
from typing import Any, TypeAlias

import ipywidgets as widgets
import numpy as np

Control: TypeAlias = widgets.ValueWidget


def integer(label: str, value: int, low: int, high: int, step: int = 1) -> Control:
    return _starting_at(widgets.IntSlider(min=low, max=high, step=step, description=label), value)


def real(label: str, value: float, low: float, high: float, step: float) -> Control:
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    slider = widgets.FloatSlider(min=low, max=high, step=step, description=label, readout_format=f".{decimals}f")
    return _starting_at(slider, value)


def ladder(label: str, value: Any, options: Mapping[str, Any]) -> Control:
    """A slider with uneven stops; ``options`` maps what is shown to the value."""
    return _starting_at(widgets.SelectionSlider(options=list(options.items()), description=label), value)


def choice(label: str, value: Any, options: Mapping[str, Any]) -> Control:
    """A menu; ``options`` maps what is shown to the value."""
    return _starting_at(widgets.Dropdown(options=list(options.items()), description=label), value)


def switch(label: str, value: bool) -> Control:
    return _starting_at(widgets.Checkbox(description=label, indent=False), value)


def ln_lambda(value: float, low: float = -30, high: float = 5, step: float = 1) -> Control:
    """ln λ, with one more stop on the left: −∞, so that ``math.exp`` gives λ = 0."""
    if not (isinstance(value, numbers.Real) and (low <= value <= high or value == -math.inf)):
        raise ValueError(f"ln λ must be from {low:g} to {high:g}, or -math.inf for λ = 0, but is {value!r}")
    finite = {round(float(stop), 6) for stop in np.arange(low, high + step / 2, step)} | {float(value)}
    options = [(f"{stop:g}".replace("-", "−"), stop) for stop in sorted(finite - {-math.inf})]
    return widgets.SelectionSlider(options=[("−∞ (λ = 0)", -math.inf), *options], value=value, description="ln λ")


def family(value: str) -> Control:
    """The basis, by the names that ``basis.design`` takes."""
    names = {"polynomial": "polynomial", "Gaussian": "gaussian", "sigmoid": "sigmoid", "tanh": "tanh"}
    return choice("basis", value, names)


def sample(value: int, last: int = 20) -> Control:
    """Which random sample to show. Unlike a button for a new one, it can go back."""
    slider = integer("sample", value, 0, last)
    slider.layout.flex = "0.4 1 90px"  # short, so that five controls share a row
    return slider


def stops(control: Control) -> list[Any]:
    """Every value that a person can give the control, in order."""
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if isinstance(control, widgets.Dropdown | widgets.SelectionSlider):
        return [value for _, value in control.options]
    count = math.floor((control.max - control.min) / control.step + 1e-9)
    return [round(control.min + index * control.step, 10) for index in range(count + 1)]


def readout(control: Control) -> str:
    """The control's value as it is shown."""
    if isinstance(control, widgets.Checkbox):
        return "on" if control.value else "off"
    if isinstance(control, widgets.Dropdown | widgets.SelectionSlider):
        return str(control.label)
    return format(control.value, control.readout_format).replace("-", "−")


def check_value(control: Control, value: Any) -> None:
    """Raise a ValueError for a value out of range, which ipywidgets would quietly clamp."""
    if isinstance(control, widgets.IntSlider | widgets.FloatSlider):
        whole = isinstance(control, widgets.IntSlider)
        in_range = isinstance(value, numbers.Real) and control.min <= value <= control.max
        if not in_range or (whole and value != int(value)):
            kind = "a whole number" if whole else "a number"
            raise ValueError(
                f"{control.description} must be {kind} from {control.min:g} to {control.max:g}, but is {value!r}"
            )
    elif value not in stops(control):
        allowed = ", ".join(map(repr, stops(control)))
        raise ValueError(f"{control.description} must be one of {allowed}, but is {value!r}")


def _starting_at(control: Control, value: Any) -> Control:
    check_value(control, value)
    control.value = value
    return control
