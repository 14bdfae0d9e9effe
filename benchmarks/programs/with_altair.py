"""Tuned Altair: one row for each state, filtered and then flattened, and saved inline."""

import sys
from itertools import product

import altair as alt
import pandas as pd

from .. import workloads as w


def _chosen(rows: list[dict], stops: list[int], *names: str) -> alt.Chart:
    """The current state's values, numbered from 0 as `n`."""
    bind = {"min": stops[0], "max": stops[-1], "step": 1}
    sliders = [alt.param(n, value=0, bind=alt.binding_range(name=n, **bind)) for n in names]
    return (
        alt.Chart(pd.DataFrame(rows), width=w.WIDTH, height=w.HEIGHT)
        .add_params(*sliders)
        .transform_filter(" && ".join(f"datum.{name} == {name}" for name in names))
        .transform_flatten(["value"])
        .transform_window(row="row_number()")
        .transform_calculate(n="datum.row - 1")
    )


def _line(chart: alt.Chart, lesson: int, domain: list[int]) -> alt.Chart:
    x = f"{w.X[0]} + datum.n * {(w.X[-1] - w.X[0]) / (len(w.X) - 1)}"
    chart = chart.transform_calculate(x=x).properties(mark=w.mark(lesson))
    return chart.encode(x="x:Q", y=alt.Y("value:Q").scale(domain=domain))


def a() -> alt.Chart:
    names = ("weight", "bias", "gain")
    rows = [
        dict(zip(names, state, strict=True), value=w.curve(*state).tolist())
        for state in product(w.STOPS, repeat=3)
    ]
    return _line(_chosen(rows, w.STOPS, *names), 0, [0, 1])


def b() -> alt.Chart:
    rows = [{"epoch": epoch, "value": w.grid(epoch).ravel().tolist()} for epoch in w.EPOCHS]
    return (
        _chosen(rows, w.EPOCHS, "epoch")
        .transform_calculate(x=f"datum.n % {w.SIDE}", y=f"floor(datum.n / {w.SIDE})")
        .mark_rect()
        .encode(
            alt.X("x:O", axis=None),
            alt.Y("y:O", axis=None, sort="descending"),
            alt.Color("value:Q", legend=None).scale(domain=[0, 1], range=[w.BLUE, w.ORANGE]),
        )
    )


def embedded(lesson: int) -> str:
    """One chart of C, as HTML for a page that has loaded Vega-Embed."""
    rows = [{"weight": stop, "value": w.wave(lesson, stop).tolist()} for stop in w.STOPS]
    chart = _line(_chosen(rows, w.STOPS, "weight"), lesson, [-1, 1])
    spec = chart.properties(title=f"Wave {lesson}").to_json(indent=None)
    draw = f'addEventListener("load", () => vegaEmbed("#chart", {spec}))'
    return f'<div id="chart"></div><script>{draw}</script>'


if __name__ == "__main__":
    # Of Vega's two renderers, canvas is the quicker for many marks.
    options = {"renderer": "canvas", "actions": False}
    {"a": a, "b": b}[sys.argv[1]]().save("site/index.html", inline=True, embed_options=options)
