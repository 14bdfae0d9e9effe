import altair as alt
import numpy as np

from stillframe import charts, derive
from stillframe.charts import BLUE, GREEN, INK, LINE, MUTED, ORANGE, PURPLE


def _wall(images, columns, gap=(2, 2), zoom=5, **style):
    """8 × 8 pictures in rows, as one image with NaN between them."""
    across, down, size = 8 + gap[0], 8 + gap[1], []

    def tiled(images):
        cells = np.full((len(images), down, across), np.nan)
        cells[:, 1:9, 1:9] = images.reshape(-1, 8, 8)
        wall = np.block([list(row) for row in cells.reshape(-1, columns, down, across)])
        size[:] = wall.shape
        return {"wall": wall[::-1]}

    wall = derive(tiled, images)["wall"]
    height, width = size
    x = alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, width], nice=False))
    y = alt.Y("y:Q", axis=None, scale=alt.Scale(domain=[-height, 0], nice=False))
    style = {"colors": [BLUE], "opacity": 1, "smooth": False} | style
    image = charts.field(wall, (0.5, width - 0.5, 0.5 - height, -0.5), **style).encode(x, y)
    row, column = np.divmod(np.arange(height // down * columns), columns)
    left, top = column * across + 1, -row * down - 1
    boxes = {"x": left, "x2": left + 8, "y": top, "y2": top - 8}

    def cards(*columns):
        return alt.Chart(derive(lambda more={}: boxes | more, *columns)).encode(x, y)

    return image.properties(width=width * zoom, height=height * zoom), cards


def _frames(cards, **style):
    return cards.mark_rect(**{"fill": None, "stroke": LINE} | style).encode(x2="x2", y2="y2")


def _answers(images, answers, title, labelled):
    """Digits with the network's answer under each. A frame marks a wrong reading."""
    image, cards = _wall(images, 5, gap=(3, 9))
    base, wrong = cards(answers), "datum.says != datum.truth"

    def line(text, dy, **style):
        words = base.transform_calculate(words=text).encode(text="words:N")
        return words.mark_text(dx=20, dy=dy, fontSize=12, **style)

    layers = [
        image,
        _frames(base),
        _frames(base.transform_filter(wrong), stroke=ORANGE, strokeWidth=3),
        line("'label ' + datum.label" if labelled else "'is ' + datum.truth", 52, color=MUTED),
        line("'says ' + datum.says", 66, fontWeight=600),
    ]
    return alt.layer(*layers, title=title)


def _colors(other):
    scale = alt.Scale(domain=["training", other], range=[PURPLE, GREEN])
    return alt.Color("pile:N", scale=scale).legend(
        title=None, orient="top", offset=4, symbolOpacity=1
    )


def _curves(curve, setup, ahead="true"):
    rows = derive(lambda curve: curve | {"moment": setup["epochs"]}, curve)
    across = alt.Scale(type="symlog", constant=5, nice=False)
    base = (
        alt.Chart(rows)
        .transform_fold(["training", "validation"], ["pile", "share"])
        .encode(
            alt.X("moment:Q", title="epoch", scale=across).axis(values=[0, 10, 30, 100, 400]),
            alt.Y("share:Q", title=None).scale(domain=[0, 1]).axis(format=".0%"),
            _colors("validation"),
        )
    )
    return alt.layer(
        base.mark_line(opacity=0.3).transform_filter(ahead),
        base.mark_line().transform_filter("datum.moment <= epoch"),
        base.mark_circle(size=60, opacity=1).transform_filter("datum.moment == epoch"),
    ).properties(title="Answers that match the label", width=230, height=196)


def _scores(exams, title):
    def rows(exams):
        scores = {k: np.concatenate([e[k] for e in exams.values()]) for k in ("training", "test")}
        repeats = len(scores["test"]) // len(exams)
        nudge = np.tile(np.linspace(-10, 10, repeats), len(exams))
        return scores | {"name": np.repeat(list(exams), repeats), "nudge": nudge}

    return (
        alt.Chart(derive(rows, exams), title=title, width=230, height=196)
        .transform_fold(["training", "test"], ["pile", "share"])
        .mark_circle(size=40, opacity=0.75, yOffset=alt.ExprRef("datum.nudge"))
        .encode(
            alt.X("share:Q", title="answers that match the label").axis(
                format=".0%", labelFlush=False
            ),
            alt.Y("name:N", title=None, sort=None).axis(labelColor=INK),
            _colors("test"),
        )
    )


def pile(digits):
    image, _ = _wall(digits["all"][:120], 12, gap=(1, 1), zoom=3)
    pixels = 16 * digits["all"][0].reshape(8, 8)
    return [
        image.properties(title="Part of the training pile"),
        charts.matrix(pixels, title="The first one, as numbers", format="d", limit=8, cell=32),
    ]


def answers(digits, run, setup):
    return [
        _answers(digits["seen"], run["seen"], "Training digits", labelled=True),
        _answers(digits["unseen"], run["unseen"], "Validation digits", labelled=False),
        _curves(run["curve"], setup, ahead="ahead"),
    ]


def weights(inside, setup):
    # The root lets faint weights show beside strong ones, on one scale for every state.
    roots = derive(lambda W: {"W": (np.sign(W) * np.sqrt(abs(W)))[:24]}, inside["W"])["W"]
    image, cards = _wall(roots, 6, zoom=6, domain=(-0.7, 0.7), colors=[ORANGE, BLUE])
    title = "The weights of the first 24 hidden units"
    return [alt.layer(image, _frames(cards()), title=title), _curves(inside["curve"], setup)]


def dropout(drop):
    def grid(values, title, **options):
        cells = derive(lambda v: v.reshape(4, 8), values)
        return charts.matrix(cells, title=title, format=".1f", limit=6, cell=40, **options)

    keep = derive(lambda keep: {"keep": keep.reshape(4, 8)}, drop["keep"])["keep"]
    return [
        grid(drop["h"], "The 32 hidden values for one digit", focus=keep),
        grid(drop["passed"], "What the next layer gets", known=keep),
    ]


def envelope(cures):
    chart = _scores(cures, "One dot for each run").properties(width=270)
    return chart.encode(x=chart.encoding.x.scale(domain=[0.5, 1]))


def lottery(digits, lottery, lots):
    return [
        _answers(digits["seen"], lottery["seen"], "Labels drawn by lot", labelled=True),
        _scores(lots, "All the runs, at the last epoch"),
    ]
