from zipfile import ZipFile

import pytest

from sites import EXPERIMENT, NEURON, WORDS, Site

TRICKY = "</script><!--<script></style>"
TOUR = """
::::{tour}
:::{step} response
:set: w=1
First.
:::
:::{step} response
:set: w=0
Flat at {{ curve.top | fixed(1) }}.
:::
::::

{{ tricky }}
"""


@pytest.fixture(scope="module")
def frozen(tmp_path_factory, workers):
    """A folder with a snapshot, unpacked, and a single file. The sources are gone."""
    site = Site(tmp_path_factory.mktemp("frozen"), workers).write(NEURON)
    site.write(
        {
            "site.toml": 'languages = ["en", "id"]\ncss = ["own.css"]',
            "own.css": f'h1::after {{ content: "{TRICKY}" }}',
            "other.md": "# Other\n\nIts highest value is elsewhere.",
            "neuron/index.md": WORDS + TOUR,
            "neuron/experiment.py": EXPERIMENT.replace(
                '{"points"', f'{{"tricky": "{TRICKY}", "points"'
            ),
        }
    )
    for name in ("s.zip", "one.html"):
        assert site.command("snapshot", "--lesson", "neuron", "--out", name).returncode == 0
    with ZipFile(site.folder / "s.zip") as archive:
        archive.extractall(site.folder / "unpacked")
    return site.folder


@pytest.fixture(params=["unpacked/neuron/index.html", "one.html"])
def url(frozen, request):
    return (frozen / request.param).as_uri()


def test_figures_and_tours_work_offline(read, url):
    reader = read(url, offline=True)
    figure = reader.block().set(w=0, b=2)
    assert figure.live() == ["0.881"]
    assert figure.marks("line")[0][0]["y"] == pytest.approx(0.881, abs=0.002)
    tour = reader.block(".tour")
    tour.root.locator(".forward").click()
    tour.root.locator(".step.current", has_text="Flat at 0.5").wait_for()
    assert tour.settle().state["w"] == 0
    assert TRICKY in reader.page.locator("main").inner_text()


def test_it_reads_without_javascript(read, url):
    page = read(url, offline=True, java_script_enabled=False).page
    assert page.locator(".figure .canvas svg").is_visible()
    assert "Its highest value is 0.993." in page.locator("main").inner_text()
    stills = page.locator(".step img:visible")
    assert stills.evaluate_all("all => all.map((image) => image.naturalWidth > 0)") == [True, True]


def test_search_in_a_snapshot_finds_only_what_is_inside(read, frozen):
    page = read((frozen / "unpacked/index.html").as_uri(), offline=True).page
    page.locator(".open-search").click()
    page.locator("dialog input").fill("highest")
    page.locator("#sf-hits a").click()  # fails if there are two
    page.locator("h1", has_text="One neuron").wait_for()


def test_the_single_file_loads_nothing_and_has_no_dead_link_or_control(read, frozen):
    reader = read(url := (frozen / "one.html").as_uri(), offline=True)
    page = reader.page
    reader.block().set(w=-3)
    page.keyboard.press("Control+k")
    assert page.locator("dialog, .open-search, .languages").count() == 0
    dead = """links => links.map((link) => link.getAttribute("href")).filter(
        (href) => !(/^(data:|#$)/.test(href) || document.getElementById(href.slice(1))))"""
    assert page.locator("a").evaluate_all(dead) == []
    assert page.evaluate("document.fonts.load('1em \"Stillframe Serif\"').then((f) => f.length)")
    assert TRICKY in page.locator("h1").evaluate("h => getComputedStyle(h, '::after').content")
    with page.expect_download() as saving:
        page.locator(".figure .source").click()
    assert saving.value.suggested_filename == "response.vl.json"
    assert [each for each in reader.requests if not each.startswith("data:")] == [url]
