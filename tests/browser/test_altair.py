"""A chart on a sweep draws what Altair draws from a data frame of the same state: as a still,
live, and in the standalone file."""

import json
import re

import numpy as np
import pandas as pd
import pytest
import vl_convert

STATE = """
def state(a):
    x = np.arange(1.0, 2 * a + 1)
    day = np.datetime64("2024-01-01") + 31 * np.arange(len(x))
    return {"x": x, "y": a * x**2, "z": -x, "g": list("pqpqrr")[: len(x)], "day": day, "one": "k", "some": x if a > 1 else 7.0}
"""
CHARTS = [
    "C.mark_point().encode(x='x', y=alt.Y(alt.repeat('column'), type='quantitative')).repeat(column=['y', 'z'])",
    "C.mark_point().encode(x='x', y=alt.Y(alt.repeat('layer'), type='quantitative')).repeat(layer=['y', 'z'])",
    "alt.layer(C.mark_point(), alt.Chart(other).mark_square()).encode(x='x:Q', y='y:Q')",
    "C.transform_calculate(v='datum[c]').mark_point().encode(y='v:Q').add_params(alt.param('c', 'z'))",
    "C.mark_point().encode(y=alt.Y('y:Q', aggregate={'argmax': 'z'}))",
    "C.transform_window(r='rank()').mark_point().encode(x='r:Q')",
    "C.mark_bar().encode(x='g', y='sum(y)', color='g')",
    "C.mark_bar().encode(x='month(day):O', y='y')",
    "C.mark_text().encode(x='x', text='g')",
    "C.mark_point().encode(x='x', y='some')",
    "C.mark_point().encode(x='one', y='count()')",
    "C.mark_arc().encode(theta='y', color='g')",
    "C.mark_point().encode(x='x', y='y').add_params(pick).transform_filter(pick)",
    "C.mark_point().encode(x='x').facet('g')",
]
SET_UP = "other = pd.DataFrame({'x': [1], 'y': [2]}); pick = alt.selection_point(name='pick', fields=['g'], value='p')"


def marks(svg):
    """How many items each kind of mark has."""
    found = re.findall(r'<g class="mark-(\w+) role-mark[^>]*?(?:/>|>(.*?)</g>)', svg)
    return sorted(
        (kind, len(re.findall("<(?:path|text|line)", items))) for kind, items in found if items
    )


@pytest.mark.parametrize("chart", CHARTS)
def test_a_handle_stands_in_for_a_data_frame(site, read, capfd, chart):
    names = {"np": np, "pd": pd, "alt": __import__("altair")}
    exec(STATE + SET_UP, names)
    figure = f"import pandas as pd; {SET_UP}\ndef f(s): C = alt.Chart(s); return {chart}"
    site.lesson(
        ":::{figure} f\n:set: a=1\n:::", "{'s': sweep(state, a=Slider(0, 3))}", figure, STATE
    ).build()
    block, file = read(site.url()).block(), json.loads(site.files()["f.vl.json"])
    for a in (3, 1, 2):
        names["C"] = names["alt"].Chart(pd.DataFrame(names["state"](a)))
        expected = marks(vl_convert.vegalite_to_svg(eval(chart, names).to_dict()))
        assert expected
        assert marks(block.set(a=a).root.locator(".canvas").inner_html()) == expected
        file["params"][0]["value"] = a
        assert marks(vl_convert.vegalite_to_svg(file)) == expected
    assert "ERROR" not in capfd.readouterr().err


def test_dates_as_categories_read_as_dates(site):
    figure = "def f(s): return alt.Chart(s).mark_point().encode(y='day:O')"
    site.lesson(":::{figure} f\n:::", "{'s': state(1)}", figure, STATE)
    assert ">2024-02-01<" in site.build().html()


def test_a_charts_own_parameter_and_a_formulas_category_can_widen_a_scale(site, read):
    results = "{'s': sweep(state, a=Slider(1, 2)), 'g': formula(lambda w, k: {'w': w, 'k': k}, w=Slider(0, 1), k=Choice(['u', 'v']))}"
    figure = """
        def f(s, g):
            c = alt.param("c", 1, bind=alt.binding_range(min=1, max=5))
            scaled = alt.Chart(s).transform_calculate(v="datum.y * c").mark_point().encode(y="v:Q")
            return [scaled.add_params(c), alt.Chart(g).mark_point().encode(x="w", color="k")]
    """
    block = (
        read(site.lesson(":::{figure} f\n:::", results, figure, STATE).build().url())
        .block()
        .set(a=2, k="v")
    )
    assert block.vega("view.signal('c', 5).runAsync().then(() => view.scale('y').domain())") == [
        0,
        160,
    ]
    assert block.vega("view.scale('color').domain()", 1) == ["u", "v"]


def test_a_narrow_domain_keeps_the_digits_that_it_shows(site, read):
    results = "{'t': {'x': (x := np.linspace(0, 10, 3000)), 'y': 1 + x**3}}"
    figure = "def f(t): return alt.Chart(t).mark_line(clip=True).encode(x='x', y=alt.Y('y').scale(domain=[1, 1.002]))"
    rows = (
        read(site.lesson(":::{figure} f\n:::", results, figure).build().url())
        .block()
        .marks("line")[0]
    )
    assert [row["y"] for row in rows[:30]] == pytest.approx(
        1 + np.linspace(0, 10, 3000)[:30] ** 3, abs=2e-6
    )
