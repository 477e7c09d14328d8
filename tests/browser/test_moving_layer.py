"""The moving layer has a renderer of its own, so hold it to matplotlib's, pixel by pixel and in colour."""

import base64
import io

import numpy as np
import pytest
from matplotlib.patches import Circle
from PIL import Image, ImageFilter

from lecture_lib import explorers
from lecture_lib.explorers.controls import stops
from lecture_lib.explorers.picture import SCREEN_DPI, Picture
from lecture_lib.explorers.style import course_style

X = np.linspace(0.1, 0.9, 12)
PIXELS = np.random.default_rng(0).integers(0, 3, (4, 5, 4)) / 2
CLOUD = np.random.default_rng(0).normal(0.5, 0.15, (2, 150))
OPEN_MARKERS = dict(linestyle="none", markersize=30, mfc="white", mew=4)
SPECIMENS = {
    "line with a gap, off the scale": lambda ax: ax.plot([0.1, 0.4, np.nan, 0.6, 0.9], [0, 3, 0, -1e9, 0.8], lw=6)[0],
    "dashes and caps": lambda ax: ax.plot(X, X, lw=8, linestyle=(1, (3, 3)), dash_capstyle="projecting")[0],
    "overlapping round markers": lambda ax: ax.plot(X, X, marker="o", **OPEN_MARKERS)[0],
    "overlapping star markers": lambda ax: ax.plot(X, X, marker="*", **OPEN_MARKERS)[0],
    "translucent markers": lambda ax: ax.plot(X, X, "s", markersize=30, alpha=0.4)[0],
    "translucent cloud": lambda ax: ax.scatter(*CLOUD, s=300, color="black", alpha=0.25),
    "cloud without edges": lambda ax: ax.scatter(*CLOUD, s=300, marker="D", color="k", alpha=0.25, edgecolors="none"),
    "translucent pile": lambda ax: ax.plot([0.5] * 5, [0.5] * 5, "ko", markersize=90, alpha=0.25)[0],
    "solid markers at the edge": lambda ax: ax.plot(X + 0.15, X, "^", markersize=30)[0],
    "half-filled markers": lambda ax: ax.plot(X[::3], X[::3], "o", markersize=30, fillstyle="left")[0],
    "scatter": lambda ax: ax.scatter(X, X, s=900 * X, c=X),
    "translucent patch": lambda ax: ax.add_patch(Circle((0.8, 0.5), 0.4, facecolor="red", alpha=0.3)),
    "mesh": lambda ax: ax.pcolormesh([0, 0.3, 1], [0, 0.6, 1], [[1, 2], [3, 4]]),
    "image": lambda ax: ax.imshow(PIXELS, extent=(0, 1, 0, 1), interpolation="none", alpha=0.7),
    "image from below": lambda ax: ax.imshow(PIXELS, extent=(0, 1, 0, 1), interpolation="none", origin="lower"),
    "resampled image": lambda ax: ax.imshow(PIXELS[..., 0], extent=(0, 1, 0, 1), interpolation="bilinear"),
    "turned text": lambda ax: ax.text(0.5, 0.5, "fit −1.07×10⁹\n<b>&ŷ", size=26, rotation=30, ha="center", va="center"),
    "mathtext": lambda ax: ax.text(0.9, 0.4, r"$\frac{1}{2}\sqrt{w_0}$", size=50, color="red", alpha=0.6, ha="right"),
}


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context(viewport={"width": 1100, "height": 700}, device_scale_factor=2) as context:
        yield context.new_page()


def blurred(png, size):
    """Colours, blurred so that two rasterisers can agree."""
    image = Image.open(io.BytesIO(png)).convert("RGB").crop((0, 0, *size))
    return np.asarray(image.filter(ImageFilter.GaussianBlur(3)), float)


def share_wrong(page, picture):
    """The pixels that the browser gets wrong, as a share of those that the moving layer should change."""
    with course_style():
        background, overlay, whole = picture.background(), picture.overlay(), picture.png()
    width, height = picture.figure.get_size_inches() * SCREEN_DPI
    page.set_content(
        f'<body style="margin:0"><img src="data:image/png;base64,{base64.b64encode(background).decode()}" '
        f'style="position:absolute;zoom:0.5"><div style="position:absolute;width:{width}px;height:{height}px">{overlay}'
    )
    size = Image.open(io.BytesIO(whole)).size
    expected, live, still = (blurred(png, size) for png in (whole, page.screenshot(), background))
    wrong, changed = (np.sum(np.abs(image - expected).max(axis=2) > 30) for image in (live, still))
    return wrong / changed


@pytest.mark.parametrize("specimen", SPECIMENS)
def test_each_kind_of_artist_looks_as_matplotlib_draws_it(page, specimen):
    with course_style():
        picture = Picture(4, 3)
        (ax,) = picture.panels(1)
        picture.moving(SPECIMENS[specimen](ax))
        ax.set(xlim=(0, 1), ylim=(0, 1))
    # The PNG places markers up to a pixel out, which shows on ones this large.
    assert share_wrong(page, picture) < (0.1 if "marker" in specimen else 0.01)


@pytest.mark.parametrize("name", explorers.ALL)
def test_every_explorer_looks_like_its_snapshot_at_both_extremes(page, name):
    explorer = explorers.ALL[name]()
    for end in (0, -1):
        explorer.set(**{key: stops(control)[end] for key, control in explorer.controls.items()})
        assert share_wrong(page, explorer.picture) < 0.01, explorer.values


def test_a_translucent_cloud_is_a_few_elements():
    overlay = explorers.live(lambda ax: (ax.scatter(*CLOUD, alpha=0.3), ax.set_axis_off())).frame.overlay
    assert overlay.count("<path") < 20 and overlay.count("M") > 150


def colours_inside(page, draw):
    """How many colours the browser shows in the middle of the panel."""

    def framed(ax):
        draw(ax)
        ax.set(xlim=(0, 1), ylim=(1, 2))

    page.set_content(f'<div style="width:997px">{explorers.live(framed).frame.overlay}</div>')
    pixels = np.asarray(Image.open(io.BytesIO(page.locator("div").screenshot())).convert("RGB"))
    return len(np.unique(pixels[150:-150, 300:-300].reshape(-1, 3), axis=0))


@pytest.mark.parametrize("options", [{}, {"alpha": 0.5}, {"log": True}], ids=str)
def test_the_bars_of_a_histogram_meet_without_seams(page, options):
    x = np.linspace(0, 1, 500)
    assert colours_inside(page, lambda ax: ax.hist(x, bins=37, **options)) == 1


def test_a_bar_thinner_than_a_pixel_still_shows(page):
    for x in (0.5, 0.5002, 0.5004):
        assert colours_inside(page, lambda ax, x=x: ax.bar(x, 2, width=2e-4)) > 1
