"""The scalar operations, each with its meaning in numpy and its spelling in JavaScript."""

import operator
from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np


class Level(IntEnum):
    """How tightly a piece of JavaScript binds."""

    CHOICE, OR, AND, COMPARISON, SUM, PRODUCT, ATOM = range(7)


class Operation(NamedTuple):
    compute: Callable[..., Any]
    template: str
    level: Level = Level.ATOM
    # The loosest level that each argument may have without parentheses.
    needs: tuple[int, ...] = (Level.CHOICE,) * 3
    takes: type = float
    gives: type = float


def _infix(
    compute: Callable[..., Any], sign: str, level: Level, takes: type = float, gives: type = float
) -> Operation:
    return Operation(compute, f"{{}}{sign}{{}}", level, (level, level + 1), takes, gives)


def _comparison(compute: Callable[..., Any], sign: str) -> Operation:
    return _infix(compute, sign, Level.COMPARISON, gives=bool)


# numpy's name, and the name in JavaScript's Math.
_MATH = {
    **{name: name for name in ("exp", "expm1", "log", "log1p", "log2", "log10", "sqrt", "cbrt")},
    **{name: name for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "hypot")},
    **{name: name for name in ("floor", "ceil", "trunc")},
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "tan2", "tanh")},
    **{"absolute": "abs", "maximum": "max", "minimum": "min"},
}
MATH = frozenset(_MATH.values())

# What Math lacks, or gets differently from numpy at the edges.
HELPERS = {
    "square": "a=>a*a",
    "sign": "a=>Math.sign(a)+0",
    "rint": "a=>Math.abs(a%1)==.5?2*Math.round(a/2):Math.round(a)",
    "power": "(a,b)=>a==1||a==-1&&Math.abs(b)==1/0?1:a**b",
    "remainder": "(a,b)=>(a%=b)==0?b<0?-0:0:a<0!=b<0?a+b:a",
    "floor_divide": "(a,b,r=a%b)=>b==0?a/b:Math.round((a-r)/b-(r!=0&&r<0!=b<0))||(r==r?a/b*0:r)",
    "logaddexp": "(a,b)=>a==b?a+Math.LN2:Math.max(a,b)+Math.log1p(Math.exp(-Math.abs(a-b)))",
}


def _call(name: str, spelling: str, gives: type = float) -> Operation:
    ufunc = getattr(np, name)
    return Operation(ufunc, f"{spelling}({','.join(['{}'] * ufunc.nin)})", gives=gives)


OPERATIONS = {
    **{name: _call(name, spelling) for name, spelling in _MATH.items()},
    **{name: _call(name, name) for name in HELPERS},
    # The ufunc takes shortcuts for some exponents, which differ at −0 and −∞. The operator doesn't.
    "power": Operation(operator.pow, "power({},{})"),
    "add": _infix(operator.add, "+", Level.SUM),
    "subtract": _infix(operator.sub, "-", Level.SUM),
    "multiply": _infix(operator.mul, "*", Level.PRODUCT),
    "divide": _infix(operator.truediv, "/", Level.PRODUCT),
    # Signs count as sums, so that parentheses keep a-(-b) from reading as a decrement.
    "negative": Operation(operator.neg, "-{}", Level.SUM, (Level.ATOM,)),
    "number": Operation(np.float64, "+{}", Level.SUM, (Level.ATOM,), takes=bool),
    "less": _comparison(operator.lt, "<"),
    "less_equal": _comparison(operator.le, "<="),
    "greater": _comparison(operator.gt, ">"),
    "greater_equal": _comparison(operator.ge, ">="),
    "equal": _comparison(operator.eq, "=="),
    "not_equal": _comparison(operator.ne, "!="),
    "isnan": _call("isnan", "isNaN", bool),
    "isfinite": _call("isfinite", "isFinite", bool),
    "logical_and": _infix(operator.and_, "&&", Level.AND, bool, bool),
    "logical_or": _infix(operator.or_, "||", Level.OR, bool, bool),
    "logical_xor": _infix(operator.xor, "!=", Level.COMPARISON, bool, bool),
    "logical_not": Operation(np.logical_not, "!{}", Level.ATOM, (Level.ATOM,), bool, bool),
    "where": Operation(
        lambda condition, a, b: a if condition else b,
        "{}?{}:{}",
        Level.CHOICE,
        (Level.OR, Level.CHOICE, Level.CHOICE),
    ),
}
