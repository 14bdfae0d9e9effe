"""The pictures. A function's parameters name the results that it draws."""

from typing import Any

import altair as alt


def curve(savings: Any) -> Any:
    return alt.Chart(savings).mark_line().encode(x="year", y="amount")
