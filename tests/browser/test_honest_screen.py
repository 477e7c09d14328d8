"""What is on screen is true, or says that it is not."""

import base64
import io

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from lecture_lib import explorers
from lecture_lib.stills import WIDGET_VIEW
from tests.browser.lab import NOTEBOOK
from tests.browser.test_explorers_live import IMPORT, ink

RIDGE = [IMPORT, "e = explorers.ridge()\ne"]
expect.set_options(timeout=60_000)


def readout(tab, label):
    return tab.explorer().locator(".widget-hslider", has_text=label).locator(".widget-readout")


def test_a_readout_that_is_typed_over_ends_by_showing_the_value_in_use(lab):
    with lab.open(RIDGE) as tab:
        tab.run_all()
        for label, name, text, key, shown, value in [
            ("ln λ", "ln_lam", "5", "Enter", "5", 5),
            ("ln λ", "ln_lam", "-7.2", "Tab", "−7", -7),
            ("ln λ", "ln_lam", "-7.1", "Enter", "−7", -7),
            ("ln λ", "ln_lam", "3", "Escape", "−7", -7),
            ("parameters M", "M", "500", "Enter", "20", 20),
            ("ln λ", "ln_lam", "<b>", "Enter", "−7", -7),
        ]:
            readout(tab, label).click()
            tab.page.keyboard.press("ControlOrMeta+a")
            tab.page.keyboard.type(text)
            tab.page.keyboard.press(key)
            tab.settle()
            assert (readout(tab, label).inner_text(), tab.evaluate(f"e.values[{name!r}]")) == (shown, value)
        expect(tab.explorer().get_by_role("alert")).to_have_text("ln λ has no setting “<b>”.")
        tab.explorer().get_by_role("button", name="Reset").click()
        expect(readout(tab, "ln λ")).to_have_text("−18")


def test_a_busy_kernel_and_a_dead_one_are_announced(lab):
    with lab.open(RIDGE) as tab:
        tab.run_all()
        card = tab.explorer()
        notice, layers = card.locator(".lecture-notice"), card.locator(".lecture-still, .lecture-drawing > svg")
        busy = "import time; time.sleep(8)"
        tab.page.evaluate(f"code => void {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}})", busy)
        tab.page.wait_for_timeout(500)
        tab.slider("ln λ").press("ArrowRight")
        expect(notice).to_contain_text("busy")
        expect(notice).to_be_empty()

        before = [layer.bounding_box() for layer in layers.all()]
        tab.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
        expect(notice).to_contain_text("Python has stopped")
        assert [layer.bounding_box() for layer in layers.all()] == before
        tab.slider("ln λ").press("ArrowRight")
        expect(readout(tab, "ln λ")).to_have_text("−17")

        tab.run_all()
        expect(notice).to_be_empty()
        tab.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
        expect(notice).to_contain_text("Python has stopped")


def test_a_step_does_not_flash_the_busy_signs_but_a_cell_and_any_other_widget_do(lab):
    with lab.open([*RIDGE, "import ipywidgets; ipywidgets.Button(description='other')"]) as tab:
        tab.run_all()
        kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
        tab.page.evaluate(f"seen = []; {kernel}.statusChanged.connect((_, status) => seen.push(status))")

        def statuses():
            tab.settle()
            return tab.page.evaluate("seen.splice(0)")

        table = tab.explorer().locator(".lecture-weights")
        for control in (tab.slider("ln λ"), tab.explorer().locator(".lecture-handle").first):
            for _ in range(3):
                before = table.text_content()
                control.press("ArrowUp")
                expect(table).not_to_have_text(before)
        assert statuses() == []
        tab.page.get_by_role("button", name="other").click()
        assert statuses() == ["busy", "idle"]
        tab.evaluate("1")
        assert statuses() == ["busy", "idle"]


def test_a_slow_picture_says_so_itself(lab):
    with lab.open([IMPORT, "import time\nexplorers.live(lambda ax, wait=0: time.sleep(5 * wait), wait=(0, 1))"]) as tab:
        tab.run_all()
        notice = tab.explorer().locator(".lecture-notice")
        tab.slider("wait").press("ArrowRight")
        expect(notice).to_contain_text("busy")
        expect(notice).to_be_empty()


CHANGEABLE = """
import numpy as np

def draw(ax, seed):
    rng = np.random.default_rng(seed)
    for count in rng.choice([0, 3, 200], rng.integers(4)):
        ax.plot(*rng.random((2, count)), rng.choice(["-", "--", "o", "s:"]), alpha=rng.choice([0.5, 1]), label="a")
        ax.legend() if rng.random() < 0.3 else ax.set_title(str(seed))
    ax.set_axis_off() if rng.random() < 0.2 else ax.grid(rng.random() < 0.5)
    return explorers.WeightTable({"w": rng.normal(0, 99, rng.integers(1, 5))}) if rng.random() < 0.7 else None

e = explorers.live(draw, seed=(0, 99))
e
"""
IS_AS_IF_NEW = "(part, innerHTML) => part.innerHTML === Object.assign(part.cloneNode(), {innerHTML}).innerHTML"


def test_a_page_that_is_changed_in_place_holds_just_the_last_frame(lab):
    with lab.open([IMPORT, CHANGEABLE]) as tab:
        tab.run_all()
        for seed in range(30):
            frame = tab.evaluate(f"e.set(seed={seed}) or [e.frame.overlay, e.frame.table]")
            for part, markup in zip((".lecture-drawing", ".lecture-table"), frame, strict=True):
                arguments = [tab.explorer().locator(part).element_handle(), markup]
                tab.page.wait_for_function(f"all => ({IS_AS_IF_NEW})(...all)", arg=arguments, timeout=10_000)


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_keys_stay_with_their_control_and_a_saved_lesson_reopens_as_last_seen(lab, app):
    """This server has no hook for saving."""
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}})
    notebook.cells = [nbformat.v4.new_markdown_cell("# Section"), *map(nbformat.v4.new_code_cell, RIDGE)]
    nbformat.write(notebook, path := lab.folder / "with a heading.ipynb")
    with lab.open(path, app=app) as tab:
        tab.run_all()
        page, cells = tab.page, tab.page.locator(".jp-Cell").count()
        tab.slider("ln λ").click()
        for key in ["ArrowLeft"] * 3 + ["ArrowRight"] * 13:
            page.keyboard.press(key)
        tab.explorer().locator("select").focus()
        page.keyboard.type("ta")
        tab.settle()
        assert tab.evaluate("[e.values['family'], e.values['ln_lam']]") == ["tanh", -8]
        assert page.locator(".jp-Cell:visible").count() == cells

        with page.expect_response(lambda response: response.request.method == "PUT" and ".ipynb" in response.url):
            page.keyboard.press("ControlOrMeta+s")
        expect(tab.explorer()).to_be_visible()
        (output,) = nbformat.read(tab.path, 4).cells[2].outputs
        assert WIDGET_VIEW not in output.data

        def unlike(explorer):
            stored, wanted = (
                ink(Image.open(io.BytesIO(base64.b64decode(data["image/png"]))), (720, 330))
                for data in (output.data, explorer._repr_mimebundle_()[0])
            )
            return np.mean(np.abs(stored - wanted) > 60)

        assert unlike(explorers.ridge(family="tanh", ln_lam=-8)) < unlike(explorers.ridge()) / 5
        page.reload()
        expect(page.locator(".jp-RenderedImage img")).to_have_count(1)
