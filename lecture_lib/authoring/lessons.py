"""A lesson's source as a notebook that is also a slide show."""

import re
from pathlib import Path

from nbformat import NotebookNode

from lecture_lib.authoring import source

_SHOWS_A_PICTURE = re.compile(r"^explorers\.\w+\(", re.MULTILINE)


def lesson(path: Path) -> NotebookNode:
    notebook = source.read(path)
    for cell in notebook.cells:
        if slide_type := _slide_type(cell):
            cell.metadata["slideshow"] = {"slide_type": slide_type}
    return notebook


def _slide_type(cell: NotebookNode) -> str | None:
    """None keeps a cell on the current slide: jupyterlab-slideshow hides a cell whose type is "-"."""
    tags = cell.metadata.get("tags", [])
    if "skip" in tags:
        return "skip"
    if "continues" in tags:
        return None
    if "slide" in tags or cell.cell_type == "markdown" or _SHOWS_A_PICTURE.search(cell.source):
        return "slide"
    return None
