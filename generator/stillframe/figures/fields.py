"""Checks a chart's fields against its tables, infers their types, and notes how each is used."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..compute.columns import Column
from ..errors import Mistake, suggest
from .specs import Spec, children, escape, objects, unescape

_POSITIONS = {"x", "y", "x2", "y2", "size", "strokeWidth", "theta", "radius"}
_SHADES = {"color", "fill", "stroke", "opacity", "fillOpacity", "strokeOpacity"}
_UNTYPED = {"x2", "y2", "xError", "xError2", "yError", "yError2", "theta2", "radius2"}
_UNTYPED |= {"latitude2", "longitude2"}
_LISTS = ("groupby", "fold", "flatten")
_SINGLES = ("field", "on", "density", "loess", "regression", "quantile", "stack", "impute")
# What a transform makes when it is not given names.
_OUTPUTS = {"fold": ["key", "value"], "density": ["value", "density"]}
_OUTPUTS |= {"quantile": ["prob", "value"], "regression": ["coef", "rSquared"]}
_DATUM = re.compile(r"""datum(?:\.([A-Za-z_]\w*)|\[['"]([^'"]+)['"]\])""")


@dataclass
class Usage:
    """How one table's columns are used. A column that is in no set is not shipped."""

    placed: set[str] = field(default_factory=set)  # only sets a position or a size
    shaded: set[str] = field(default_factory=set)  # only sets a colour, on a linear scale
    finest: float = math.inf  # the narrowest stretch of a colour scale that the author has set
    printed: set[str] = field(default_factory=set)
    exact: set[str] = field(default_factory=set)  # computed with, grouped by or zoomed into
    dates: set[str] = field(default_factory=set)

    @property
    def names(self) -> set[str]:
        return self.placed | self.shaded | self.printed | self.exact


@dataclass(frozen=True)
class _Scope:
    usage: Usage
    types: dict[str, str]  # of the table's own columns
    known: frozenset[str] | None  # with what transforms add; None if that cannot be known


def inspect_fields(spec: Spec, tables: dict[str, dict[str, Column]]) -> dict[str, Usage]:
    problems: list[str] = []
    # Whether equal differences in a value are equal differences in every colour scale.
    shades = (node[name] for node in objects(spec) for name in _SHADES if name in node)
    scales = [node["scale"] for node in objects([*shades]) if node.get("scale")]
    even = not any(
        scale.keys() & {"type", "domainMin", "domainMid", "domainMax"} for scale in scales
    )
    domains = [np.asarray(scale["domain"]) for scale in scales if "domain" in scale]
    even = even and all(domain.ndim for domain in domains)
    gaps = [gap for d in domains if d.ndim and d.dtype.kind in "if" for gap in abs(np.diff(d))]
    usages = {name: Usage(finest=min(gaps, default=math.inf)) for name in tables}
    zooms = any(node.get("bind") == "scales" for node in objects(spec))

    def enter(data: Spec) -> _Scope:
        if "url" in data:
            raise Mistake(
                f"This chart loads its data from {data['url']}, but a site must work offline. "
                "Save the data in the lesson's folder, and return it from results()."
            )
        if (name := data.get("name")) in tables:
            types = {key: _type(column.at({})) for key, column in tables[name].items()}
            return _Scope(usages[name], types, frozenset(types))
        rows = data.get("values", spec.get("datasets", {}).get(name))
        if not (isinstance(rows, list) and rows and all(isinstance(r, dict) for r in rows)):
            return _Scope(Usage(), {}, None)
        types = {key: _type(value) for row in rows[::-1] for key, value in row.items()}
        return _Scope(Usage(), types, frozenset(types))

    def use(scope: _Scope, name: str, into: set[str]) -> str:
        """Note a use of a field, and return it as Vega-Lite must spell it."""
        column = name if name in scope.types else unescape(name)
        into.add(column)
        head = re.split(r"[.\[]", column)[0]
        if scope.known is not None and not {column, head} & scope.known:
            problems.append(f"The table has no field '{column}'. {suggest(column, scope.known)}")
        return escape(column) if column in scope.types else name

    def expressions(scope: _Scope, node: Any) -> None:
        for inner in objects(node):
            for key in ("calculate", "filter", "test", "expr"):
                for dotted, quoted in _DATUM.findall(str(inner.get(key, ""))):
                    use(scope, dotted or quoted, scope.usage.exact)

    def transform(scope: _Scope, step: Spec) -> _Scope:
        own = {key: value for key, value in step.items() if key != "from"}
        expressions(scope, own)
        for node in objects([step] if "from" not in step else []):
            for key in (key for key in _SINGLES if isinstance(node.get(key), str)):
                node[key] = use(scope, node[key], scope.usage.exact)
            for key in (key for key in _LISTS if key in node):
                node[key] = [use(scope, name, scope.usage.exact) for name in node[key]]
        if "data" in step.get("from", {}):
            other = enter(step["from"]["data"])
            other.usage.exact.update(other.types)
        if scope.known is None or "pivot" in step or "lookup" in step:
            scope.usage.exact.update(scope.types)
            return _Scope(scope.usage, scope.types, None)
        made = [name for key in step for name in _OUTPUTS.get(key, ())]
        for names in (node["as"] for node in objects(step) if "as" in node):
            made += [names, f"{names}_end"] if isinstance(names, str) else names
        return _Scope(scope.usage, scope.types, scope.known | set(made))

    def channel(scope: _Scope, name: str, definition: Spec, stacked: bool) -> None:
        column, usage = definition["field"], scope.usage
        column = column if column in scope.types else unescape(column)
        if "type" not in definition and name not in _UNTYPED:
            if column in scope.types:
                definition["type"] = scope.types[column]
            elif scope.known is None or column in scope.known:
                problems.append(f"Give '{column}' a type, as in '{column}:Q' or '{column}:N'.")
        plain = definition.get("type", "quantitative") == "quantitative" and not zooms
        plain = plain and not {"aggregate", "bin"} & definition.keys() and not stacked
        into = usage.printed if name in ("text", "tooltip") else usage.exact
        if plain and name in _POSITIONS | _SHADES:
            into = usage.shaded if name in _SHADES and even else usage.placed
        if definition.get("type") == "temporal" or "timeUnit" in definition:
            usage.dates.add(column)
        definition["field"] = use(scope, definition["field"], into)
        if definition["field"] != column and not {"aggregate", "bin"} & definition.keys():
            definition.setdefault("title", column)

    def visit(view: Spec, scope: _Scope) -> None:
        if view.get("data"):
            scope = enter(view["data"])
        for step in view.get("transform", ()):
            scope = transform(scope, step)
        facet = view.get("facet", {})
        channels = view.get("encoding", {}) | ({"facet": facet} if "field" in facet else facet)
        mark = view.get("mark")
        # Rounding errors would add up in a stack, and push its axis past 100%.
        stacked = "color" in channels and (mark or {}).get("type") in ("area", "bar")
        for name, definitions in channels.items():
            listed = definitions if isinstance(definitions, list) else [definitions]
            for definition in filter(None, listed):
                conditions = definition.get("condition", [])
                expressions(scope, [conditions, definition.get("value")])
                direct = [definition, *([conditions] if isinstance(conditions, dict) else [])]
                for node in (n for n in objects(definition) if isinstance(n.get("field"), str)):
                    if any(node is each for each in direct):
                        channel(scope, name, node, stacked)
                    else:  # a sort, or a condition's test
                        node["field"] = use(scope, node["field"], scope.usage.exact)
        expressions(scope, mark)
        if isinstance(mark, dict) and mark.get("tooltip"):
            every = mark["tooltip"] == {"content": "data"}
            scope.usage.printed.update(scope.types if every else scope.usage.names)
        repeat = view.get("repeat", [])
        for names in repeat.values() if isinstance(repeat, dict) else [repeat]:
            for name in names:
                use(scope, name, scope.usage.exact)
        for _, child in children(view):
            visit(child, scope)

    visit(spec, _Scope(Usage(), {}, None))
    # A selection may name a field of any view.
    for node in objects([view.get("params") for view in objects(spec)]):
        for usage in usages.values():
            usage.exact.update(node.get("fields", ()))
    if problems:
        raise Mistake("\n    ".join(dict.fromkeys(problems)))
    return usages


def _type(value: Any) -> str:
    kind = np.asarray(value).dtype.kind
    return "quantitative" if kind in "iuf" else "temporal" if kind == "M" else "nominal"
