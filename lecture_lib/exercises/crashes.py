"""Explaining an exception that a student's function raised."""

import traceback
from collections.abc import Callable

from lecture_lib.exercises.verdict import quoted

# A phrase of the exception's own description, and what it usually means here.
_CAUSES = {
    "matmul": "The shapes in a matrix product do not fit. `Phi` is (N, M), with a row for each point: write each "
    "factor's shape down, and see whether a `.T` is missing or in the wrong place.",
    "not aligned": "The shapes in a product do not fit. Write each factor's shape down, and check every `.T`.",
    "broadcast": "Two arrays of different shapes met entry by entry. `*` multiplies entries and `@` multiplies "
    "matrices; `x[:, None]` turns a vector into a column.",
    "must be square": "Only a square matrix can be inverted or solved with, and `Phi` is usually not square.",
    "Singular matrix": "You inverted a singular matrix. ΦᵀΦ is M × M, whereas ΦΦᵀ is N × N and has rank at most M.",
    "bitwise_xor": "In Python a power is `**`. The operator `^` means something else.",
    "for ^": "In Python a power is `**`. The operator `^` means something else.",
    "truth value of an array": "`if`, `max` and `min` want one number and were given an array. `np.where` and "
    "`np.maximum` work entry by entry.",
    "NameError": "Your function uses a name that does not exist. Check its spelling, and run the cells above.",
    "StdinNotImplementedError": "Your function asks for input(). It should use only its arguments.",
}


def description(error: BaseException) -> str:
    return quoted(traceback.format_exception_only(error)[-1].strip())


def likely_cause(error: BaseException) -> str:
    text = description(error)
    return next((cause for phrase, cause in _CAUSES.items() if phrase in text), "Your function raised an exception.")


def own_frames(error: BaseException, answer: Callable[..., object]) -> traceback.StackSummary:
    """The part of the traceback that lies in the student's notebook, outermost call first."""
    notebook = getattr(answer, "__globals__", None)
    frames = traceback.walk_tb(error.__traceback__)
    return traceback.StackSummary.extract((frame, line) for frame, line in frames if frame.f_globals is notebook)
