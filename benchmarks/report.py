"""Markdown for tables, and for the machine that they were measured on."""

import os
import platform
from collections.abc import Iterable
from importlib.metadata import version

import psutil

Cell = str | float | None


def markdown(heading: list[str], rows: Iterable[list[Cell]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines)


def cell(value: Cell) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def ratio(value: float | None, base: float | None) -> str:
    return f"{value / base:.2f}×" if value is not None and base else ""


def machine(chromium: str, runs: int, load: float) -> str:
    names = ("stillframe", "numpy", "altair", "vl-convert-python")
    return (
        f"Medians of {runs} run{'s' * (runs > 1)} on {platform.system()} {platform.machine()}, "
        f"with {os.cpu_count()} cores, {psutil.virtual_memory().total / 1e9:.0f} GB, and a load of "
        f"{load:.1f} at the start. Python {platform.python_version()}, Chromium {chromium}, "
        f"{', '.join(f'{name} {version(name)}' for name in names)}."
    )
