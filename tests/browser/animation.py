"""Record the README's animation, by moving a real slider: python -m tests.browser.animation docs/ridge.gif"""

import math
import sys

from PIL import Image

from tests.browser.lab import chromium, jupyterlab
from tests.browser.screenshots import image

CELL = "import math\nfrom lecture_lib import explorers\nexplorers.ridge(ln_lam=-math.inf)"


def main(path):
    with chromium() as browser, jupyterlab(browser) as lab, lab.open([CELL]) as tab:
        tab.run_all()
        handle, frames = tab.slider("ln λ"), []
        for _ in range(int(float(handle.get_attribute("aria-valuemax"))) + 1):
            tab.settle()
            frames.append(image(tab.explorer().screenshot()).convert("RGB"))
            handle.press("ArrowRight")
    # One palette for all frames, so that only what moves is stored again.
    samples = Image.new("RGB", (frames[0].width, frames[0].height * math.ceil(len(frames) / 3)))
    for index, frame in enumerate(frames[::3]):
        samples.paste(frame, (0, index * frame.height))
    palette = samples.quantize(255, Image.Quantize.MEDIANCUT)
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    durations = [1500, *[140] * (len(frames) - 2), 900]
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main(sys.argv[1])
