"""How fast the sliders are, in a real JupyterLab and Chromium: python -m benchmarks.sliders [browser|kernel|memory]"""

import os
import random
import statistics
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from lecture_lib import explorers
from tests.browser.lab import NOTEBOOK, Lab, Tab, chromium, jupyterlab

ROOT = Path(__file__).resolve().parents[1]
SET_UP = f"import sys; sys.path.insert(0, {str(ROOT)!r})\nfrom benchmarks.in_kernel import *"
FLOOR, INTERACT = "round trip, no drawing", "interact"

# The code of each case, and the label of the slider to move.
CASES = {
    FLOOR: ("no_drawing()", "order M"),
    "the same, with no busy signs": ("no_drawing(hushed=True)", "order M"),
    "overfitting": ("explorers.overfitting(M=9)", "order M"),
    "ridge, ln λ": ("explorers.ridge()", "ln λ"),
    "ridge, M": ("explorers.ridge()", "parameters M"),
    INTERACT: ("with_interact()", "order M"),
    "ipympl": ("%matplotlib widget\nwith_ipympl()", "order M"),
}

# Notes when the slider's value changes, and when each answer has been painted.
STOPWATCH = """() => {
    window.marks = {key: 0, moved: 0, painted: []};
    const painted = () => requestAnimationFrame(() => setTimeout(() => marks.painted.push(performance.now())));
    addEventListener('keydown', event => marks.key = event.timeStamp, true);
    addEventListener('pointermove', event => marks.pointer = event.timeStamp, true);
    document.addEventListener('load', event => event.target.tagName === 'IMG' && painted(), true);
    const drawImage = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...all) {
        if (this.canvas.isConnected) painted();
        return drawImage.apply(this, all);
    };
    for (const markup of document.querySelectorAll('.echo, .lecture-drawing')) {
        new MutationObserver(painted).observe(markup, {childList: true, attributes: true, subtree: true});
    }
    for (const readout of document.querySelectorAll('.widget-readout')) {
        let shown = readout.textContent;
        new MutationObserver(() => {
            if (shown !== readout.textContent) marks.moved = performance.now();
            shown = readout.textContent;
        }).observe(readout, {childList: true});
    }
}"""


def key_presses(tab: Tab, handle: Any) -> list[float]:
    """Sixteen steps, turning at the slider's ends: the ms from each key press to its picture."""
    handle.focus()
    times, key = [], "ArrowLeft"
    for _ in range(16):
        low, now, high = (handle.get_attribute(f"aria-value{which}") for which in ("min", "now", "max"))
        key = {low: "ArrowRight", high: "ArrowLeft"}.get(now, key)
        tab.page.evaluate("marks.painted = []")
        tab.page.keyboard.press(key)
        time.sleep(random.uniform(0.15, 0.17))  # so that presses fall at every phase of the display's refresh
        with suppress(PlaywrightTimeout):  # two settings may have the very same picture
            tab.page.wait_for_function("marks.painted.length", polling=100, timeout=3000)
            times.append(tab.page.evaluate("marks.painted.at(-1) - marks.key"))
    return times


def drag(tab: Tab, handle: Any) -> tuple[float, int]:
    """Sweep the slider to and fro for a second: the lag of the last picture in ms, and the pictures on the way."""
    track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    handle.hover()
    tab.page.mouse.down()
    tab.page.evaluate("marks.painted = []")
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < 1:
        along = 0.05 + 0.9 * abs(1 - 3.6 * elapsed % 2)
        tab.page.mouse.move(track["x"] + along * track["width"], track["y"] + track["height"] / 2)
    tab.page.mouse.up()
    time.sleep(0.4)
    tab.settle()
    marks = tab.page.evaluate("marks")
    return marks["painted"][-1] - marks["moved"], sum(painted < marks["moved"] for painted in marks["painted"])


def report_browser(lab: Lab) -> None:
    with ExitStack() as tabs:
        sliders = {}
        for name, (code, label) in CASES.items():
            tab = tabs.enter_context(lab.open([SET_UP, code]))
            tab.run_all()
            sliders[name] = tab, tab.page.locator(".widget-hslider", has_text=label).locator(".noUi-handle")
            sliders[name][1].wait_for()
            tab.page.evaluate(STOPWATCH)
        time.sleep(3)
        # The cases take turns, so that a slow spell of the machine falls on them all.
        presses = [{name: key_presses(*slider) for name, slider in sliders.items()} for _ in range(3)]
        drags = [{name: drag(*slider) for name, slider in sliders.items()} for _ in range(5)]
    results = {
        name: (np.median([turn[name] for turn in presses]), *np.median([turn[name] for turn in drags], axis=0))
        for name in CASES
    }
    print("| way | key press to picture, ms | × floor | faster than `interact` | lag after a drag, ms | × floor "
          "| pictures in the drag |\n|---|--:|--:|--:|--:|--:|--:|")  # fmt: skip
    for name, (press, lag, pictures) in results.items():
        print(
            f"| {name} | {press:.0f} | {press / results[FLOOR][0]:.2f} | {results[INTERACT][0] / press:.1f}× "
            f"| {lag:.0f} | {lag / results[FLOOR][1]:.2f} | {pictures:.0f} |",
            flush=True,
        )


def report_kernel(lab: Lab) -> None:
    with lab.open([SET_UP]) as tab:
        tab.run_all()
        baseline = tab.evaluate("new_figure_ms()")
        steps = {}
        for name in explorers.ALL:
            steps |= tab.evaluate(f"slider_ms({name!r})")
            time.sleep(0.5)  # for the browser to take in the frames, and leave the cores free
    print(f"\nKernel time per step. A new two-panel figure takes {baseline:.0f} ms.")
    for name, ms in [*sorted(steps.items(), key=lambda item: item[1]), ("median", statistics.median(steps.values()))]:
        print(f"{name:40} {ms:5.1f} ms {baseline / ms:5.1f}× less", flush=True)


def report_memory(lab: Lab) -> None:
    with lab.open([SET_UP, "explorers.ridge()"]) as tab:
        tab.run_all()
        before, after = tab.evaluate("megabytes_over_steps(explorers.ridge(), 2000)")
        print(f"\nKernel memory over 2,000 steps: {before:.0f} MB, then {after:.0f} MB")
        readings = []
        for runs in (10, 100):
            for _ in range(runs):
                tab.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 1")
                tab.command("notebook:run-cell")
            readings.append(tab.evaluate("megabytes()"))
        print(f"Kernel memory over 100 re-runs of a cell: {readings[0]:.0f} MB, then {readings[1]:.0f} MB")


def main() -> None:
    random.seed(0)
    print(f"{os.cpu_count()} cores\n")
    with chromium() as browser, jupyterlab(browser) as lab:
        reports = {"browser": report_browser, "kernel": report_kernel, "memory": report_memory}
        for name in sys.argv[1:] or ["browser"]:
            reports[name](lab)


if __name__ == "__main__":
    main()
