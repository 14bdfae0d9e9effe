"""Plotly, with a frame for each state. Arrays go as float32, which halves their bytes."""

import sys
from itertools import product

import numpy as np
import plotly.graph_objects as go

from .. import workloads as w

# A slider of Plotly's names a frame by itself, so three of them need a script to join them.
_FOLLOW = """
const plot = document.getElementById("{plot_id}");
plot.on("plotly_sliderchange", () => plot.layout.sliders && Plotly.animate(
    plot,
    [plot.layout.sliders.map((slider) => slider.active ?? 0).join()],
    {mode: "immediate", frame: {duration: 0, redraw: REDRAW}, transition: {duration: 0}},
));
"""


def _save(first: dict, frames: list[dict], stops: list[int], sliders: int, **layout: dict) -> None:
    steps = [{"label": str(stop), "method": "skip"} for stop in stops]
    layout |= {
        "sliders": [{"steps": steps, "pad": {"t": 30 + 60 * n}} for n in range(sliders)],
        "template": "simple_white",
        "width": w.WIDTH + 160,
        "height": w.HEIGHT + 150 + 60 * sliders,
    }
    script = _FOLLOW.replace("REDRAW", "true" if first["type"] == "heatmap" else "false")
    figure = go.Figure(first | frames[0]["data"][0], layout, frames)
    figure.write_html("site/index.html", auto_play=False, post_script=script)


def _frame(state: tuple[int, ...], kind: str, axis: str, values: np.ndarray) -> dict:
    trace = {"type": kind, axis: values.astype(np.float32)}
    return {"name": ",".join(map(str, state)), "data": [trace]}


def a() -> None:
    frames = [_frame(at, "scatter", "y", w.curve(*at)) for at in product(w.STOPS, repeat=3)]
    first = {"type": "scatter", "x": w.X, "line": {"color": w.BLUE}}
    _save(first, frames, w.STOPS, 3, yaxis={"range": [0, 1]})


def b() -> None:
    frames = [_frame((epoch,), "heatmap", "z", w.grid(epoch)) for epoch in w.EPOCHS]
    colours = {"zmin": 0, "zmax": 1, "colorscale": [w.BLUE, w.ORANGE], "showscale": False}
    _save({"type": "heatmap", **colours}, frames, w.EPOCHS, 1)


if __name__ == "__main__":
    {"a": a, "b": b}[sys.argv[1]]()
