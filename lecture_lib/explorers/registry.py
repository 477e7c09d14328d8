"""The decorators that give a picture the course's style and list it in ``ALL``."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from lecture_lib.explorers.explorer import Explorer
from lecture_lib.explorers.style import course_style

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

ALL: dict[str, Callable[..., Explorer]] = {}


def styled(draw: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @functools.wraps(draw)
    def in_style(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with course_style():
            return draw(*args, **kwargs)

    return in_style


def registered(build: Callable[Arguments, Explorer]) -> Callable[Arguments, Explorer]:
    @functools.wraps(build)
    def named(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Explorer:
        explorer = styled(build)(*args, **kwargs)
        explorer.name = build.__name__
        return explorer

    ALL[build.__name__] = named
    return named
