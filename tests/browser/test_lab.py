"""The two-layer lab, against a network written out here."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

PAGE = "two-layer-network/index.html"
NAMES = ["w11", "w21", "b1", "b2", "w12", "w22", "b3"]
X = np.linspace(-4, 4, 21)


def bump(x):
    return 0.1 + 0.8 * np.exp(-((x - 0.7) ** 2) / 3)


def passes(w, x):
    """h₁, h₂ and y; the three deltas; and the seven slopes, each for every point."""
    w11, w21, b1, b2, w12, w22, b3 = w
    h1, h2 = 1 / (1 + np.exp(-(w11 * x + b1))), 1 / (1 + np.exp(-(w21 * x + b2)))
    y = 1 / (1 + np.exp(-(w12 * h1 + w22 * h2 + b3)))
    d3 = 2 * (y - bump(x)) * y * (1 - y)
    d1, d2 = d3 * w12 * h1 * (1 - h1), d3 * w22 * h2 * (1 - h2)
    return (h1, h2, y), (d1, d2, d3), np.array([d1 * x, d2 * x, d1, d2, d3 * h1, d3 * h2, d3])


def descend(w, rate, steps):
    for _ in range(steps):
        w = w - rate * passes(w, X)[2].mean(axis=1)
    return w


@pytest.fixture
def lab(course, read):
    return read(course.url(PAGE), height=720).block("#figure-lab")


def place(lab, w, rate=None):
    lab.set(**dict(zip(NAMES, map(float, w), strict=True)))
    if rate:
        stops = json.loads(lab.scene.locator("script").text_content())["controls"]["rate"]["values"]
        lab.set(rate=stops.index(rate))


def step(lab, count):
    """Press Step, and wait until the last one is drawn."""
    before = int(lab.root.locator(".iteration").text_content().replace(",", ""))
    lab.root.locator(".once").evaluate("(b, n) => { while (n--) b.click() }", count)
    expect(lab.root.locator(".iteration")).to_have_text(f"{before + count:,}")
    return np.array([lab.settle().state[name] for name in NAMES])


def assert_printed(texts, values):
    for text, value in zip(texts, values, strict=True):
        places = len(text.strip("()").partition(".")[2])
        assert abs(float(text.strip("()").replace("−", "-")) - value) <= 0.5001 * 10**-places


@pytest.mark.parametrize("seed", range(4))
def test_every_printed_value_matches_numpy(lab, seed):
    w = np.random.default_rng(seed).integers(-80, 81, 7) / 20
    place(lab, w, [0.01, 0.3, 5, 50][seed])
    (h1, h2, y), (d1, d2, d3), single = passes(w, 1.0)
    (_, _, predicted), _, slopes = passes(w, X)
    gradient, errors = slopes.mean(axis=1), (predicted - bump(X)) ** 2
    summary = [errors.mean(), np.linalg.norm(gradient), h1, h2, y]
    forward = [w[0], w[2], h1, w[1], w[3], h2, *w[4:], y]
    backward = [d3, d1, d2, *np.c_[single, gradient].ravel()]
    assert_printed(
        lab.root.locator("[data-live]").all_text_contents(), summary + forward + backward
    )
    samples = np.c_[np.arange(1, 22), X, bump(X), predicted, errors].ravel()
    assert_printed(lab.root.locator("[data-columns] td").all_text_contents(), samples)
    curve = next(line for line in lab.marks("line", 1) if line[0]["curve"] == "y")
    drawn = np.array([[row["x"], row["y"]] for row in curve])
    assert drawn[:, 1] == pytest.approx(passes(w, drawn[:, 0])[0][2])


@pytest.mark.parametrize(("seed", "rate"), [(0, 0.1), (1, 1), (2, 5)])
def test_a_thousand_steps_match_numpy(lab, seed, rate):
    w = np.random.default_rng(seed).integers(-40, 41, 7) / 20
    place(lab, w, rate)
    assert step(lab, 1000) == pytest.approx(descend(w, rate, 1000), abs=1e-9, rel=0)
    history = lab.marks("line", 2)[0]
    assert 100 < len(history) <= 301
    assert history[-1]["iteration"] == 1000


def test_moving_one_slider_never_rounds_the_others(lab):
    w = step(lab, 50)
    w[2] = 1.5
    lab.set(b1=1.5)
    assert step(lab, 50) == pytest.approx(descend(w, 0.1, 50), abs=1e-12, rel=0)


def test_a_run_goes_on_from_a_slider_that_is_moved_during_it(lab):
    lab.root.get_by_role("button", name="Run").click()
    expect(lab.root.locator(".iteration")).not_to_have_text("0")
    # In one go, so that no step falls between the two readings.
    before, after = lab.root.evaluate("""async (root) => {
        const read = async () => {
            await new Promise((resolve) => setTimeout(resolve));
            return [+root.querySelector(".iteration").textContent.replace(",", ""), JSON.parse(root.querySelector(".scene").dataset.drawn)];
        };
        const input = root.querySelector("[name=b3]");
        const at = root.querySelector(".iteration").textContent.replace(",", "");
        input.value = 2;
        input.dispatchEvent(new Event("input"));
        await new Promise((resolve) => setTimeout(resolve, 200));
        root.querySelector(".run").click();
        await new Promise(requestAnimationFrame);
        return [+at, await read()];
    }""")
    w = descend(np.array([0.5, -0.5, 0, 0, 1, 1, 0]), 0.1, before)
    w[6] = 2
    assert after[0] > before
    assert [after[1][name] for name in NAMES] == pytest.approx(
        descend(w, 0.1, after[0] - before), abs=1e-9
    )
    expect(lab.root.locator(".status")).to_have_text("Paused")
    lab.root.get_by_role("button", name="Reset").click()
    expect(lab.root.locator(".status")).to_have_text("Ready")
    assert lab.settle().live()[2:5] == ["0.622", "0.378", "0.731"]


def test_a_value_that_trains_past_the_end_is_kept_and_printed(lab):
    w = np.array([1, -1, 1, 3, 10, 10, -10])
    place(lab, w, 5)
    after = step(lab, 20)
    assert after == pytest.approx(descend(w, 5, 20))
    assert after[6] < -10
    assert_printed([lab.root.locator("[name=b3] + output").text_content()], [after[6]])


@pytest.mark.parametrize("end", [-10, 10])
def test_extreme_settings_come_to_a_stop(lab, end):
    place(lab, [end] * 7, 50)
    lab.root.get_by_role("button", name="Run").click()
    expect(lab.root.locator(".status")).to_have_text("Converged")


def test_a_run_stops_before_a_value_that_is_not_finite(site, read):
    results = "{'f': formula(lambda w: {'y': w, 'next': {'w': w * w}}, w=Slider(2, 5))}"
    figure = "def g(f): return alt.Chart(f['history']).mark_line().encode(x='iteration', y='y')"
    block = read(
        site.lesson(":::{figure} g\n{{ f.iteration }}\n:::", results, figure).build().url()
    ).block()
    block.root.get_by_role("button", name="Run").click()
    expect(block.root.locator(".status")).to_contain_text("no longer finite")
    assert (block.settle().state, block.live()) == ({"w": 2.0**512}, ["9"])


def test_the_lab_fits_a_laptop_screen(lab):
    top, runner = (lab.root.locator(part).bounding_box() for part in (".panels", ".runner"))
    assert (
        len({round(panel.bounding_box()["y"]) for panel in lab.root.locator(".panel").all()}) == 1
    )
    assert runner["y"] + runner["height"] - top["y"] < 600


def test_the_indonesian_lab_writes_commas_in_values_and_on_axes(course, read):
    lab = read(course.url(f"id/{PAGE}")).block("#figure-lab").set(b3=-1.05)
    assert lab.live()[2:5] == ["0,622", "0,378", "0,488"]
    assert lab.root.locator("[name=b3] + output").text_content() == "−1,05"
    assert {"0,4", "rugi"} <= set(lab.root.locator(".canvas text").all_text_contents())
