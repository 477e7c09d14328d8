"""Take screenshots in a real JupyterLab, to judge a lesson by eye: python -m tests.browser.screenshots --help"""

import argparse
import io
from pathlib import Path

from PIL import Image

from tests.browser.lab import chromium, jupyterlab

EXTREMES = """
from lecture_lib import explorers
from lecture_lib.explorers.controls import stops
def show(call, end=None):
    explorer = eval("explorers." + call + ("" if "(" in call else "()"))
    if end is not None:
        explorer.set(**{name: stops(control)[end] for name, control in explorer.controls.items()})
    return explorer
"""


def image(png):
    return Image.open(io.BytesIO(png))


def save_sheet(images, path, columns=1):
    width, height = max(i.width for i in images), max(i.height for i in images) + 8
    sheet = Image.new("RGB", (width * columns, height * -(-len(images) // columns)), "grey")
    for index, picture in enumerate(images):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    sheet.save(path)
    print(path)


def shoot_explorers(lab, options):
    """Each explorer as called, then (if given by name alone) with every control at its low end and its high end."""
    ends = {call: [None] if "(" in call else [None, 0, -1] for call in options.what}
    cells = [f"show({call!r}, {end})" for call in ends for end in ends[call]]
    with lab.open([EXTREMES, *cells], viewport={"width": 1280, "height": 900}, dark=options.dark) as tab:
        tab.run_all()
        for error in tab.page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts():
            print(error)
        shots = [image(card.screenshot()) for card in tab.page.locator(".lecture-explorer").all()]
    for first in range(0, len(shots), 3):
        save_sheet(shots[first : first + 3], options.out / f"explorers-{first // 3}.png")


def shoot_pages(lab, options):
    """The notebook from top to bottom, with its folds open."""
    for path in map(Path, options.what):
        with lab.open(path, viewport={"width": 1280, "height": 1500}, dark=options.dark) as tab:
            if not options.unrun:
                tab.run_all()
            tab.settle()
            tab.unfold()
            scroller = tab.page.locator(".jp-WindowedPanel-outer")
            height = scroller.evaluate("e => e.querySelector('.jp-WindowedPanel-viewport').offsetHeight")
            for number, top in enumerate(range(0, height, 1330)):
                scroller.evaluate("(e, top) => e.scrollTop = top", top)
                tab.page.wait_for_timeout(300)
                save_sheet([image(scroller.screenshot())], options.out / f"{path.stem}-page-{number}.png")


def shoot_slides(lab, options):
    """Every slide at 1280×720, with its folds open, nine to a sheet."""
    for path in map(Path, options.what):
        shots = []
        with lab.open(path, dark=options.dark) as tab:
            tab.run_all()
            tab.unfold()
            for cell in tab.slides():
                shots.append(image(tab.page.screenshot()).reduce(2))
                if excess := tab.slide_overflow():
                    print(f"{path.name}: slide {len(shots)} (cell {cell}) overflows by {excess} px")
        for first in range(0, len(shots), 9):
            save_sheet(shots[first : first + 9], options.out / f"{path.stem}-slides-{first // 9}.png", columns=3)


def main():
    modes = {"explorers": shoot_explorers, "pages": shoot_pages, "slides": shoot_slides}
    parser = argparse.ArgumentParser(epilog=" ".join(f"{name}: {shoot.__doc__}" for name, shoot in modes.items()))
    parser.add_argument("mode", choices=modes)
    parser.add_argument("what", nargs="+", help="notebook paths, or explorers: overfitting 'overfitting(M=3)'")
    parser.add_argument("--out", type=Path, required=True, help="the folder for the PNG files")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--unrun", action="store_true", help="pages: as stored, without running")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    with chromium() as browser, jupyterlab(browser) as lab:
        modes[options.mode](lab, options)


if __name__ == "__main__":
    main()
