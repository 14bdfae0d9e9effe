"""The workloads as Stillframe lessons. Each function writes a site's sources into a folder."""

from pathlib import Path
from textwrap import dedent

from . import workloads
from .scratch import write

FIRST = "lesson-0"
_FIGURE = ":::{figure} picture\nMove a slider.\n:::\n"
_PAGE = f"# A chart\n\n{_FIGURE}"
_GRID = """
    def state(epoch):
        return {"p": w.grid(epoch)}

    def results():
        return {"data": sweep(state, epoch=Slider(w.EPOCHS))}
"""


def _line(title: str = "A curve", mark: dict[str, str] | None = None) -> str:
    return f"""
    def picture(data):
        mark = {mark or workloads.mark(0)!r}
        chart = alt.Chart(data, mark=mark, title={title!r}, width=w.WIDTH, height=w.HEIGHT)
        return chart.encode(x="x:Q", y="y:Q")
    """


def _lesson(folder: Path, experiment: str, figures: str, words: str, name: str = FIRST) -> None:
    imports = "import numpy as np\nimport workloads as w\n"
    files = {
        "index.md": "# Lessons\n",
        "_shared/workloads.py": Path(workloads.__file__).read_text("utf-8"),
        f"{name}/experiment.py": f"{imports}from stillframe import Slider, sweep\n"
        + dedent(experiment),
        f"{name}/figures.py": f"{imports}import altair as alt\n" + dedent(figures),
        f"{name}/index.md": words,
    }
    write(folder / "content", files)


def curve(folder: Path, words: str = _PAGE) -> None:
    experiment = """
    def state(weight, bias, gain):
        return {"x": w.X, "y": w.curve(weight, bias, gain)}

    def results():
        controls = {name: Slider(w.STOPS) for name in ("weight", "bias", "gain")}
        return {"data": sweep(state, **controls)}
    """
    _lesson(folder, experiment, _line(), words)


def field(folder: Path) -> None:
    figures = """
    from stillframe import charts

    def picture(data):
        field = charts.field(data["p"], 2, opacity=1, smooth=False)
        return charts.plane(field, extent=2, width=w.WIDTH, height=w.HEIGHT)
    """
    _lesson(folder, _GRID, figures, _PAGE)


def rects(folder: Path) -> None:
    experiment = """
    ROW, COLUMN = np.indices((w.SIDE, w.SIDE)).reshape(2, -1)

    def state(epoch):
        return {"x": COLUMN, "y": ROW, "p": w.grid(epoch).ravel()}

    def results():
        return {"data": sweep(state, epoch=Slider(w.EPOCHS))}
    """
    figures = """
    def picture(data):
        return alt.Chart(data, width=w.WIDTH, height=w.HEIGHT).mark_rect().encode(
            alt.X("x:O", axis=None),
            alt.Y("y:O", axis=None, sort="descending"),
            alt.Color("p:Q", legend=None).scale(domain=[0, 1], range=[w.BLUE, w.ORANGE]),
        )
    """
    _lesson(folder, experiment, figures, _PAGE)


def pages(count: int, folder: Path) -> None:
    for n in range(count):
        experiment = f"""
        def state(weight):
            return {{"x": w.X, "y": w.wave({n}, weight)}}

        def results():
            return {{"data": sweep(state, weight=Slider(w.STOPS))}}
        """
        figures = _line(f"Wave {n}", workloads.mark(n))
        _lesson(folder, experiment, figures, workloads.prose(n, _FIGURE), f"lesson-{n}")


def states(count: int, folder: Path) -> None:
    experiment = f"""
    X = np.linspace(-2, 2, 10)

    def every(a, b, c):
        a, b, c = a[:, None], b[:, None], c[:, None]
        return {{"x": X, "y": np.sin((1 + a / 20) * X + b / 10) + np.cos(X + c / 7)}}

    def results():
        a, b, c = (Slider(0, stops - 1, step=1) for stops in (100, 100, {count // 10_000}))
        return {{"data": sweep(every, a=a, b=b, c=c, vectorized=True)}}
    """
    _lesson(folder, experiment, _line(), _PAGE)


def tour(count: int, folder: Path) -> None:
    """Every step has a state, and so a still, of its own."""
    steps = "".join(
        f":::{{step}} picture\n:set: weight={n % 11} bias={n // 11 % 11} gain={n // 121}\n"
        f"Step {n} ends at $y = {{{{ data.y[99] | fixed(3) }}}}$.\n:::\n"
        for n in range(count)
    )
    curve(folder, f"# A tour\n\n::::{{tour}}\n{steps}::::\n")


def training(folder: Path) -> None:
    """A training run for each state, on matrices large enough to tempt BLAS into threads."""
    experiment = """
    def train(seed):
        random = np.random.default_rng(seed)
        x, hidden, out = (random.normal(size=size) for size in [(256, 64), (64, 128), 128])
        hidden, out, target, losses = hidden / 8, out / 11, np.sin(x[:, 0]), []
        for _ in range(600):
            h = np.tanh(x @ hidden)
            error = h @ out - target
            hidden -= 1e-4 * x.T @ (np.outer(error, out) * (1 - h**2))
            out -= 1e-4 * h.T @ error
            losses.append(np.mean(error**2))
        return {"x": np.arange(100), "y": np.array(losses[::6])}

    def results():
        return {"data": sweep(train, seed=Slider(0, 47, step=1))}
    """
    _lesson(folder, experiment, _line(), _PAGE)
