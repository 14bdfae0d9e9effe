"""What a page's expressions see of a sweep: a value that can be chosen and formatted, no more."""

from dataclasses import dataclass, replace
from typing import Any, NoReturn

import numpy as np

from ..compute.columns import Column, Computed, Stored
from ..compute.controls import Slider
from ..compute.results import Sweep, leaves
from ..compute.tracing import Graph
from ..errors import Mistake


def _refuse(*_: object) -> NoReturn:
    raise Mistake(
        "A value of a sweep changes with its controls, so a page can only select and format it. "
        "Compute this in the sweep's function and return it, or fix the state with .at(…)."
    )


@dataclass(frozen=True, eq=False)
class Live:
    sweep: Sweep
    path: tuple[object, ...]  # identifies it in the cache

    def part(self, key: Any) -> "Live":
        sweep = self.sweep
        if isinstance(key, Live):
            _refuse()
        if isinstance(key, str) and isinstance(sweep.tree, dict) and key not in sweep.tree:  # noqa: SIM102
            if key in sweep.controls:
                return Live(replace(sweep, tree=self._control(key)), (*self.path, key))
        return Live(sweep[key], (*self.path, key))

    def _control(self, name: str) -> Column:
        control = self.sweep.controls[name]
        free = any(isinstance(column, Computed) for column in leaves(self.sweep.tree))
        if free and isinstance(control, Slider):  # a run moves it between the stops
            return Computed({name: control}, Graph().input(name))
        return Stored({name: control}, np.array(control.values))

    __bool__ = __str__ = __float__ = __int__ = __index__ = __round__ = _refuse
    __iter__ = __len__ = __contains__ = __neg__ = __pos__ = __abs__ = _refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __pow__ = _refuse
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = __rpow__ = _refuse
    __array_ufunc__ = None
