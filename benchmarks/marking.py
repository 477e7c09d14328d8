"""Time `lecture-lib check` on made-up classes, and find the most memory that it and all its kernels hold at once.

python benchmarks/marking.py           classes of 30 and 300 notebooks
python benchmarks/marking.py 3 6       classes of these sizes
"""

import argparse
import contextlib
import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import psutil

from lecture_lib import course
from lecture_lib.exercises import catalogue

# Of the exercises on each student's sheet. Finished sheets are the slowest, because they draw their picture.
SHARES_SOLVED = (1, 0.5, 1, 0, 1)


def hand_in(folder: Path, student: int) -> int:
    """Write one student's notebook, and return how many of its exercises should pass."""
    lesson = catalogue.LESSONS[student % len(catalogue.LESSONS)]
    names = list(catalogue.sheet(lesson))
    count = int(len(names) * SHARES_SOLVED[student % len(SHARES_SOLVED)])
    notebook, solutions = (
        nbformat.read(course.notebooks_folder() / kind / f"{lesson}.ipynb", as_version=4)
        for kind in ("exercises", "solutions")
    )
    answers = {cell.id: cell.source for cell in solutions.cells}
    openings = tuple(opening for name in names[:count] for opening in (f"def {name}(", f"{name} = "))
    for cell in notebook.cells:
        if cell.source.startswith(openings):
            cell.source = answers[cell.id]
    nbformat.write(notebook, folder / f"student-{student:03}.ipynb")
    return count


def memory_held(process: psutil.Process) -> int:
    total = 0
    with contextlib.suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                total += member.memory_info().rss
    return total


def measure(size: int, jobs: int) -> tuple[float, float]:
    """Seconds and peak megabytes to mark a class, once the marks are known to be right."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        expected = [hand_in(folder, student) for student in range(size)]
        command = [sys.executable, "-m", "lecture_lib", "check", ".", "--csv", "marks.csv", "--jobs", str(jobs)]
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, memory_held(process))
            time.sleep(0.1)
        seconds = time.perf_counter() - start
        scores: dict[str, int] = {}
        with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                if row["notebook_problems"]:
                    sys.exit(f"{row['notebook']}: {row['notebook_problems']}")
                scores[row["notebook"]] = scores.get(row["notebook"], 0) + (row["status"] == "passed")
    if list(scores.values()) != expected:
        sys.exit(f"The marks are wrong: expected {expected}, but got {list(scores.values())}")
    return seconds, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sizes", nargs="*", type=int, default=[30, 300])
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    print("| notebooks | seconds | peak MB | time ÷ first row | memory ÷ first row |\n|---|---|---|---|---|")
    first = None
    for size in options.sizes:
        seconds, megabytes = measure(size, options.jobs)
        first = first or (seconds, megabytes)
        ratios = f"{seconds / first[0]:.1f} | {megabytes / first[1]:.2f}"
        print(f"| {size} | {seconds:.0f} | {megabytes:.0f} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
