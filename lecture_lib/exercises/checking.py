"""What a student calls."""

import os
from collections import Counter

from lecture_lib.exercises import catalogue
from lecture_lib.exercises.cards import Card
from lecture_lib.exercises.verdict import Verdict

STRICT_SWITCH = "LECTURE_LIB_STRICT"

_hints_given: Counter[str] = Counter()
_passing_answers: dict[str, object] = {}


class NotPassed(AssertionError):
    """A check did not pass, and the strict switch is on."""


def check(name: str, answer: object) -> Verdict:
    """Try an answer (a function, a number or a letter), and display the verdict.

    With the environment variable LECTURE_LIB_STRICT set to 1, an answer that does not pass raises ``NotPassed``.
    """
    exercise = catalogue.find(name)
    _passing_answers.pop(name, None)
    verdict = exercise.judge(answer)
    verdict.show()
    if verdict.passed and not verdict.overwrites_arguments:
        _passing_answers[name] = answer
    if not verdict.passed and os.environ.get(STRICT_SWITCH, "").strip() not in ("", "0"):
        raise NotPassed(verdict.message)
    return verdict


def hint(name: str) -> None:
    """Display one more of an exercise's hints each time, below those already given."""
    hints = catalogue.find(name).hints
    _hints_given[name] += 1
    given = hints[: _hints_given[name]]
    steps = tuple(f"Hint {number} of {len(hints)}. {text}" for number, text in enumerate(given, 1))
    last = len(given) == len(hints)
    footer = "That is the last hint." if last else "Run this cell again for the next hint."
    Card(name, "#56b4e9", steps, footer=footer).show()


def solved(*functions: object) -> bool:
    """Whether these very functions have passed their checks, so that a picture drawn with them can be trusted."""
    waiting = [f for f in functions if not any(f is answer for answer in _passing_answers.values())]
    if waiting:
        names = ", ".join(getattr(f, "__name__", "your answer") for f in waiting)
        advice = "Run this cell again once these pass their checks, with no warning:"
        Card("○ Nothing to show yet", "#888888", (advice,), names).show()
    return not waiting
