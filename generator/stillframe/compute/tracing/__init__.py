"""Run a numpy function once on symbols, and keep its arithmetic to evaluate or to ship.

>>> import numpy as np
>>> x = Graph().input("x")
>>> script([np.maximum(2 * x, 0)], ["x"])
'(v0)=>{const {max}=Math;return[max(v0*2,0)]}'
"""

# Importing these two registers their numpy functions with Traced.
from stillframe.compute.tracing import functions, reductions  # noqa: F401
from stillframe.compute.tracing.errors import TraceError, explain
from stillframe.compute.tracing.evaluation import evaluate
from stillframe.compute.tracing.graph import MAX_OPERATIONS, Graph
from stillframe.compute.tracing.javascript import script
from stillframe.compute.tracing.operands import lift
from stillframe.compute.tracing.traced import Traced

__all__ = [
    "MAX_OPERATIONS",
    "Graph",
    "TraceError",
    "Traced",
    "evaluate",
    "explain",
    "lift",
    "script",
]
