"""A figure once its function has run: ready to show in any state and any language."""

from dataclasses import dataclass
from pathlib import Path

from ..compute.controls import Controls, State
from ..compute.results import Stepper
from .feeds import Feed
from .specs import Spec
from .tables import Columns, rows


@dataclass(frozen=True)
class Panel:
    """One chart."""

    vega: Spec  # with no rows in it
    tables: dict[str, Columns]  # by the name of Vega's data set
    signals: dict[str, str]  # by control
    spelled: frozenset[str]  # the columns that are only printed
    axes: tuple[str, ...]  # the fields on x and y, if a click can be read off them

    def in_state(self, state: State, vega: Spec | None = None) -> Spec:
        """The specification with one state's rows and signals filled in."""
        spec = vega or self.vega
        values = {signal: state[name] for name, signal in self.signals.items()}
        data = [
            each | {"values": rows(self.tables[each["name"]], state, self.spelled)}
            if each["name"] in self.tables
            else each
            for each in spec.get("data", [])
        ]
        signals = [
            each | {"value": values[each["name"]]} if each["name"] in values else each
            for each in spec.get("signals", [])
        ]
        return spec | {"data": data, "signals": signals}


@dataclass(frozen=True)
class Drawing:
    place: tuple[Path, int]  # of its function
    controls: Controls
    stepper: Stepper | None
    panels: str  # a list of Panel in the cache; a prose edit never loads it
    feed: Feed  # of every panel's tables' columns, in order
    words: str | None  # all the text that it may show; None if only running a formula can tell
    standalone: str  # the Vega-Lite file, in the cache

    def says(self, text: str) -> bool:
        return self.words is None or text in self.words
