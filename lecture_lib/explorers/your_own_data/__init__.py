"""Lesson 11: the whole method on a real table."""

from lecture_lib.explorers.your_own_data.live import own_data
from lecture_lib.explorers.your_own_data.stills import co2_forecast, co2_split

__all__ = ["co2_forecast", "co2_split", "own_data"]
