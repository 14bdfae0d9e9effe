"""The numbers. `results()` runs again only when its code or its data changes."""

from typing import Any

import numpy as np

from stillframe import Slider, sweep

START, YEARS = 100, np.arange(31)


def grow(rate: float) -> dict[str, Any]:
    amount = START * (1 + rate / 100) ** YEARS
    return {"year": YEARS, "amount": amount, "end": amount[-1]}


def results() -> dict[str, Any]:
    savings = sweep(grow, rate=Slider(0, 10, step=0.5, value=5, label="Interest (%)"))
    assert savings.at(rate=10)["end"] > 2 * savings.at(rate=5)["end"], "more than double"
    return {"start": START, "years": YEARS[-1], "savings": savings}
