"""Fits a line to real penguins, one step downhill at a time."""

import numpy as np

from stillframe import Slider, nn, printed, sweep

FLIPPER, GRAMS = np.loadtxt("penguins.csv", delimiter=",", skiprows=1, unpack=True)
X, Y = FLIPPER / 10 - 20, GRAMS / 1000  # centimetres beyond 20, and kilograms
START, STEPS, NUDGE, BATCH = np.array([-1.0, 6.0]), 20, 0.1, 4
MAP = (-2.5, 3.5, 1, 7)
RATES = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.45, 0.5, 0.55, 0.6]
STARTS, LONG = 50, 1000


def bowl(x):
    """For p = (w, b), the loss is ½·p·H·p − c·p + mean(y²), so two small arrays hold it all."""
    inputs = np.c_[x, np.ones(len(x))]
    return 2 * inputs.T @ inputs / len(x), 2 * inputs.T @ Y / len(x)


def loss(p, x=X):
    H, c = bowl(x)
    return ((p @ H / 2 - c) * p).sum(axis=-1) + np.mean(Y**2)


def gradient(x=X):
    H, c = bowl(x)
    return lambda p: p @ H - c


def descend(start, rate, steps=STEPS, x=X):
    return nn.descend(gradient(x), start, optimizer=nn.SGD(rate), steps=steps)


def landscape(x=X):
    return loss(np.stack(np.meshgrid(np.linspace(*MAP[:2], 97), np.linspace(*MAP[2:], 97)), -1), x)


def guess(w, b):
    p = np.array([w, b])
    across = loss(np.c_[np.linspace(*MAP[:2], 25), np.full(25, b)])
    along = loss(np.c_[np.full(25, w), np.linspace(*MAP[2:], 25)])
    return {"p": p, "loss": loss(p), "slope": gradient()(p), "slices": [across, along]}


def walk(rate, w=START[0], b=START[1]):
    path = descend([w, b], rate)
    return {"p": path, "loss": loss(path), "path": path[None]}


def handfuls(size):
    rng = np.random.default_rng(0)

    def estimate(p):
        rows = rng.choice(len(X), size, replace=False)
        miss = p[0] * X[rows] + p[1] - Y[rows]
        return 2 * np.array([np.mean(miss * X[rows]), np.mean(miss)])

    path = nn.descend(estimate, START, optimizer=nn.SGD(0.1), steps=2 * STEPS)
    return {"path": path, "p": path[-1], "loss": loss(path[-1])}


def shifted(zero):
    x = FLIPPER / 10 - zero
    gentle, steep = np.linalg.eigvalsh(bowl(x)[0])
    path, best = descend(START, 1 / steep, x=x), np.polyfit(x, Y, 1)
    shown = {
        "map": landscape(x),
        "path": path,
        "end": path[-1],
        "best": best,
        "loss": loss(path[-1], x),
    }
    return shown | {"ratio": steep / gentle, "p": path[-1] + [0, path[-1, 0] * (20 - zero)]}


def trial(x, rates):
    """Each start at each rate: its typical miss in grams, and start 0's line on the X axis."""
    starts = np.random.default_rng(0).normal(size=(STARTS, 2))
    ends = np.stack([descend(starts, rate, LONG, x)[-1] for rate in rates])
    with np.errstate(over="ignore", invalid="ignore"):
        miss = 1000 * np.sqrt(np.nan_to_num(loss(ends, x), nan=np.inf, neginf=np.inf))
    scale, shift = np.polyfit(X, x, 1)
    lines = np.clip(ends[:, 0], -1e6, 1e6) @ [[scale, shift], [0, 1]]
    return {"miss": np.median(miss, axis=1), "best": miss.min(), "lines": lines}


def fit(x, t):
    w, b, rate = -1.0, 6.0, 0.1
    for step in range(41):
        miss = w * x + b - t
        if step % 10 == 0:
            print(f"step {step:2}  w {w:6.3f}  b {b:.3f}  loss {np.mean(miss**2):.3f}")
        w -= rate * 2 * np.mean(miss * x)
        b -= rate * 2 * np.mean(miss)


def results():
    best, miss = np.polyfit(X, Y, 1), START[0] * X + START[1] - Y
    floor, slope = loss(best), gradient()(START)
    assert np.allclose([loss(START), *slope], np.mean([miss**2, 2 * miss * X, 2 * miss], axis=1))
    assert slope[0] < 0 < slope[1] and miss[0] > 0
    limit = 2 / np.linalg.eigvalsh(bowl(X)[0])[-1]
    ends = {rate: walk(rate)["loss"][-1] for rate in RATES}
    assert ends[0.1] < 1.01 * floor and ends[0.45] < 1.01 * floor and ends[0.01] > 10 * floor
    assert 0.5 < limit < 0.55 and ends[0.55] > 100 * loss(START), "it blows up past the limit"
    assert (np.diff(walk(0.55)["loss"][1:]) > 0).all() and (np.diff(walk(0.45)["loss"]) < 0).all()
    assert ends[0.5] > 10 * floor and floor < handfuls(BATCH)["loss"] < 1.5 * floor
    assert walk(0.55)["loss"][1] < loss(START), "the first step helps"
    assert (np.diff(np.linalg.norm(np.diff(walk(0.1)["p"], axis=0), axis=1)) < 0).all()
    for off in walk(0.45)["p"] - best, walk(0.5, 3, 2)["p"] - best:
        assert (off[1:10, 0] * off[:9, 0] < 0).all(), "w leaps from wall to wall"
        assert abs(off[1, 1]) < abs(off[0, 1]) / 4, "while b is nearly right at once"
    assert walk(0.6, 1, 4)["loss"][-1] > 1000, "even from beside the cross"
    assert shifted(17)["loss"] > 3 * floor > 2.9 * shifted(20)["loss"], "the trench is slow"

    rates = [float(f"{m}e{e}") for e in range(-7, 0) for m in (1, 2, 5)] + [1.0, 2.0]
    raw, standard = trial(FLIPPER, rates), trial((X - X.mean()) / X.std(), rates)
    gentle, steep = np.linalg.eigvalsh(bowl(FLIPPER)[0])
    tuned = min(raw["best"], trial(FLIPPER, np.linspace(0.05, 1, 20) * 2 / steep)["best"])
    least = 1000 * np.sqrt(floor)
    good = np.array(rates)[standard["miss"] < least + 1]
    assert tuned > 1.1 * least and len(good) > 5, "no rate rescues raw inputs"
    assert np.allclose(bowl((X - X.mean()) / X.std())[0], 2 * np.eye(2)), "a round bowl"

    def compared(rate):
        k = rates.index(rate)
        return {"lines": [raw["lines"][k], standard["lines"][k]], "now": rate}

    rate, step = Slider(RATES, value=0.1), Slider(0, STEPS, value=STEPS)
    w = Slider(-2, 3, step=0.25, value=START[0], label="Weight w")
    b = Slider(1.5, 6.5, step=0.25, value=START[1], label="Bias b")
    return {
        "birds": {"x": X, "y": Y, "cm": FLIPPER / 10},
        "land": {"map": landscape(), "extent": MAP, "best": best, "floor": floor, "limit": limit},
        "first": guess(*START) | {"miss": miss[0], "nudged": loss(START + np.array([NUDGE, 0]))},
        "setup": {"count": len(X), "nudge": NUDGE, "rate": 0.1, "steps": STEPS, "batch": BATCH},
        "guess": sweep(guess, w=w, b=b),
        "walk": sweep(walk, rate=rate, step=step, along="step"),
        "drop": sweep(
            walk,
            w=Slider(-2, 3, value=3, label="Starting w"),
            b=Slider(2, 6, value=2, label="Starting b"),
            rate=rate,
            step=step,
            along="step",
        ),
        "handfuls": sweep(handfuls, size=Slider([1, 2, BATCH, 16, 64, len(X)], value=BATCH)),
        "shifted": sweep(shifted, zero=Slider(15, 20, step=0.5, value=17)),
        "compared": sweep(compared, rate=Slider(rates, value=1e-5)),
        "study": {"rates": np.array(rates), "raw": raw["miss"], "standard": standard["miss"]},
        "found": {
            "tuned": tuned,
            "median": raw["miss"].min(),
            "least": least,
            "good": good,
            "starts": STARTS,
            "steps": LONG,
        },
        "trench": {"ratio": steep / gentle, "limit": 2 / steep},
        "quiz": {"down": 2 - 0.1 * -6, "up": 2 + 0.1 * -6, "whole": 2 - -6},
        "output": printed(fit, X, Y),
    }
