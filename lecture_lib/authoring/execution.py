"""Running a notebook so that what is stored suits a reader who has not run it."""

import tempfile

from nbclient import NotebookClient
from nbformat import NotebookNode

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def execute(notebook: NotebookNode) -> None:
    """Fill in the outputs, in a fresh kernel and an empty folder."""
    metadata = notebook.metadata.copy()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        client = NotebookClient(
            notebook, timeout=300, store_widget_state=False, record_timing=False, coalesce_streams=True
        )
        client.execute(cwd=folder)
    notebook.metadata = metadata  # without this machine's Python version
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # The widget dies with the kernel; without its view, the still picture shows.
            output.get("data", {}).pop(WIDGET_VIEW, None)
