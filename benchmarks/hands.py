"""How fast a dragged point and ``live`` are, in a real JupyterLab: python -m benchmarks.hands [drags|live]"""

import random
import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import nbformat
import numpy as np

from benchmarks.sliders import ROOT, SET_UP, STOPWATCH, key_presses
from tests.browser.lab import Lab, Tab, chromium, jupyterlab

CANVAS = ".jupyter-matplotlib-canvas-div"
# The code of each case, what to take hold of, and where in that, as shares of its width and height.
DRAGS = {
    "round trip, no drawing": ("Echo()", ".grab", (0.5, 0.5)),
    "the same, with no busy signs": ("Echo(hushed=True)", ".grab", (0.5, 0.5)),
    "overfitting": ("explorers.overfitting(M=9)", ".lecture-handle >> nth=4", (0.5, 0.5)),
    "ipympl, the same picture": ("%matplotlib widget\nsame_picture_with_ipympl()", CANVAS, (0.28, 0.5)),
    "ipympl, a plainer one": ("%matplotlib widget\ndrag_with_ipympl()", CANVAS, (0.28, 0.5)),
}
PLAIN_FUNCTIONS = [f"explorers.live({name}, M=order_slider())" for name in ("bare_panel", "one_panel")]
# No setting of these comes twice, so whatever changes cannot have been remembered.
NEVER_THE_SAME = [
    f"explorers.live({name}, step=(1, 150))" for name in ("new_limits", "error_bars", "histogram", "image")
]
LIVE_CALL = re.compile(r"explorers\.live\(\s*(\w+)")


def pointer_moves(tab: Tab, target: str, where: tuple[float, float]) -> list[float]:
    """Eight moves up and eight back, with the button held: the ms from each to its picture."""
    box = tab.page.locator(target).bounding_box()
    x, y = box["x"] + where[0] * box["width"], box["y"] + where[1] * box["height"]
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    time.sleep(0.3)
    times = []
    for step in [*range(1, 9), *range(7, -1, -1)]:
        tab.page.evaluate("marks.painted = []")
        tab.page.mouse.move(x, y - 6 * step)
        time.sleep(random.uniform(0.15, 0.17))  # so that moves fall at every phase of the display's refresh
        tab.page.wait_for_function("marks.painted.length", polling=100)
        times.append(tab.page.evaluate("marks.painted.at(-1) - marks.pointer"))
    tab.page.mouse.up()
    return times


@contextmanager
def running(lab: Lab, notebooks: list[list[str]]) -> Iterator[list[Tab]]:
    """Each case has a tab and a kernel, so that they can take turns and a slow spell of the machine falls on all."""
    with ExitStack() as stack:
        tabs = [stack.enter_context(lab.open([SET_UP, *cells])) for cells in notebooks]
        for tab in tabs:
            tab.run_all()
            tab.page.locator(".jp-OutputArea .jupyter-widgets, .grab").first.wait_for()
            tab.page.evaluate(STOPWATCH)
        time.sleep(2)
        yield tabs


def report_drags(lab: Lab) -> None:
    with running(lab, [[code] for code, *_ in DRAGS.values()]) as tabs:
        cases = list(zip(tabs, DRAGS.values(), strict=True))
        turns = [[pointer_moves(tab, target, where) for tab, (_, target, where) in cases] for _ in range(8)]
    floor, _, ours, *_ = times = np.median(turns, axis=(0, 2))
    print("| way | pointer move to picture, ms | × floor | × ours |\n|---|--:|--:|--:|")
    for name, ms in zip(DRAGS, times, strict=True):
        print(f"| {name} | {ms:.0f} | {ms / floor:.2f} | {ms / ours:.2f} |", flush=True)


def report_live(lab: Lab) -> None:
    """The first slider of each of the course's ``live`` pictures, and of some plain functions."""
    print("\n| function | `live`, ms | `interact`, ms | sooner |\n|---|--:|--:|--:|")
    ratios = []
    for cells in [PLAIN_FUNCTIONS, NEVER_THE_SAME, *lessons_with_live()]:
        with running(lab, [cells, ["explorers.live = interact_instead", *cells]]) as tabs:
            for name in LIVE_CALL.findall("\n".join(cells)):
                call = re.compile(rf"explorers\.live\(\s*{name}\b")
                sliders = [tab.page.locator(".jp-CodeCell", has_text=call).locator(".noUi-handle") for tab in tabs]
                if not sliders[0].count():
                    continue
                turns = [[key_presses(t, s.first) for t, s in zip(tabs, sliders, strict=True)] for _ in range(2)]
                live, interact = (np.median(np.concatenate(same)) for same in zip(*turns, strict=True))
                ratios.append(interact / live)
                print(f"| {name} | {live:.0f} | {interact:.0f} | {interact / live:.1f}× |", flush=True)
    print(f"| the median | | | {np.median(ratios):.1f}× |")


def lessons_with_live() -> Iterator[list[str]]:
    for path in sorted(ROOT.glob("notebooks/*.ipynb")):
        cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        if any(map(LIVE_CALL.search, cells)):
            yield cells


def main() -> None:
    random.seed(0)
    with chromium() as browser, jupyterlab(browser) as lab:
        for name in sys.argv[1:] or ["drags", "live"]:
            {"drags": report_drags, "live": report_live}[name](lab)


if __name__ == "__main__":
    main()
