"""Checked exercises. ``check`` says what is wrong with an answer, and ``hint`` helps one step at a time."""

from lecture_lib.exercises.checking import NotPassed, check, hint, solved
from lecture_lib.exercises.verdict import Status, Verdict

__all__ = ["NotPassed", "Status", "Verdict", "check", "hint", "solved"]
