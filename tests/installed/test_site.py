"""The static site, built by the installed package and opened from its folder with the network blocked."""

import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit
from urllib.request import url2pathname

import nbformat
import pytest
from playwright.sync_api import expect

from lecture_lib import course, explorers

pytestmark = pytest.mark.xdist_group("site")

PAGES = [path.relative_to(course.notebooks_folder()).with_suffix(".html").as_posix() for path in course.all_notebooks()]
PHONE = {"width": 390, "height": 800}

PROSE = """() => {
    const prose = document.querySelector('article').cloneNode(true);
    prose.querySelectorAll('script, pre, code, .MathJax').forEach(part => part.remove());
    return prose.textContent;
}"""


@pytest.fixture(scope="module")
def site(from_wheel):
    result = from_wheel.lecture_lib("site", "le site")
    assert (result.returncode, result.stderr) == (0, "")
    return from_wheel.home / "le site"


@pytest.fixture
def page(browser):
    outside, errors = [], []
    with browser.new_context(viewport=PHONE, offline=True) as context:
        page = context.new_page()
        page.on("request", lambda request: request.url.startswith("http") and outside.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert outside == errors == []


class Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.ids = [], set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.links += [(tag, value) for key, value in attributes if key in ("href", "src")]
        self.ids |= {value for key, value in attributes if key == "id"}


def test_no_link_is_broken_and_only_a_click_leaves_the_site(site):
    pages = {path: Links(path) for path in site.rglob("*.html")}
    for path, parsed in pages.items():
        for tag, link in parsed.links:
            url, fragment = urldefrag(urljoin(path.as_uri(), link))
            if not url.startswith("file:"):
                assert tag == "a", (path.name, link)
                continue
            target = Path(url2pathname(urlsplit(url).path))
            assert target.is_file(), (path.name, link)
            assert not fragment or fragment in pages[target].ids, (path.name, link)


def test_no_page_says_where_it_was_built(site, from_wheel):
    folder = from_wheel.home.parent.name.encode()
    assert [path.name for path in site.rglob("*.html") if folder + b"/" in path.read_bytes()] == []


def test_the_site_is_small_and_has_every_explorer(site):
    assert sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) < 60e6
    lessons = "".join((site / name).read_text(encoding="utf-8") for name in PAGES if "/" not in name)
    code = [cell.source for path in course.lessons() for cell in nbformat.read(path, 4).cells if "outputs" in cell]
    calls = re.findall(r"explorers\.(\w+)\(", "\n".join(code))
    live = [name for name in calls if name in explorers.ALL]
    assert set(live) == set(explorers.ALL)
    assert lessons.count('class="lecture-frames"') == len(live)


@pytest.mark.parametrize("name", PAGES)
def test_page_renders_its_maths_fits_a_phone_and_its_sliders_work(site, page, name):
    page.goto((site / name).as_uri())
    page.evaluate("() => new Promise(done => window.MathJax ? MathJax.Hub.Queue(done) : done())")
    assert re.findall(r".{0,20}(?:\$|\\[a-z(\[]).{0,20}", page.evaluate(PROSE)) == []
    assert page.locator(".noError, .merror, .MathJax_Error, .MathJax [style*='color: red']").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    for card in page.locator(".lecture-frames").all():
        overlay = card.locator(".lecture-layers img").last
        assert card.locator("input, select").count()
        for control in card.locator("input, select").all():
            start, before = control.input_value(), overlay.get_attribute("src")
            control.press("End" if start == "0" else "Home")
            expect(overlay).not_to_have_attribute("src", before)
            assert overlay.evaluate("image => image.naturalWidth") > 0
            control.evaluate("(c, v) => { c.value = v; c.dispatchEvent(new Event('input', {bubbles: true})) }", start)
            expect(overlay).to_have_attribute("src", before)


def test_the_table_follows_the_slider_and_ridge_has_m_s_and_lambda(site, page):
    page.goto((site / "index.html").as_uri())
    expect(page.locator(".lecture-weights")).to_contain_text("−25.43")
    page.get_by_role("slider").press("End")
    expect(page.locator(".lecture-weights")).to_contain_text("−1061800.62")
    page.goto((site / "06_regularisation.html").as_uri())
    bars = [" ".join(bar.split()) for bar in page.locator(".lecture-bar").all_inner_texts()]
    assert any(re.search("M = .* s = .* ln λ = ", bar) for bar in bars)


def test_search_finds_lessons_and_the_api(site, page):
    page.goto((site / "search.html").as_uri() + "?q=lasso")
    expect(page.locator("#search-results")).to_contain_text("lecture_lib.solvers.lasso")
    expect(page.locator("#search-results a[href^='07_']").first).to_be_visible()
