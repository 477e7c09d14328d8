"""Numbers as plain text that looks typeset, since mathtext that changes is slow to lay out."""

import math

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def scientific(value: float) -> str:
    """Such as 1.2×10⁹."""
    mantissa, power = f"{value:.1e}".split("e")
    return f"{mantissa.replace('-', '−')}×10{superscript(int(power))}"


def number(value: float, decimals: int = 2, *, largest: float = 1e7) -> str:
    """Fixed decimals with a true minus sign and no "−0.00"; scientific from ``largest`` up."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if abs(value) >= largest:
        return scientific(value)
    return f"{value:z.{decimals}f}".replace("-", "−")
