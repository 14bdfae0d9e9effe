"""Batch and layer normalisation, without a learned scale or shift."""

# numpy types much of its arithmetic as Any, and casts would clutter what lessons print.
# mypy: disable-error-code="no-any-return"

import numpy as np

from stillframe.nn.arrays import Array

EPSILON = 1e-5


def batch_norm(z: Array) -> Array:
    """Give each unit mean 0 and spread 1 across the batch."""
    return _standardise(z, axis=-2)


def batch_norm_backward(z: Array, delta: Array) -> Array:
    """Turn ∂loss/∂batch_norm(z) into ∂loss/∂z."""
    return _standardise_backward(z, delta, axis=-2)


def layer_norm(z: Array) -> Array:
    """Give each point mean 0 and spread 1 across the units."""
    return _standardise(z, axis=-1)


def layer_norm_backward(z: Array, delta: Array) -> Array:
    """Turn ∂loss/∂layer_norm(z) into ∂loss/∂z."""
    return _standardise_backward(z, delta, axis=-1)


def _standardise(z: Array, axis: int) -> Array:
    return (z - z.mean(axis, keepdims=True)) / _spread(z, axis)


def _standardise_backward(z: Array, delta: Array, axis: int) -> Array:
    unit = _standardise(z, axis)
    # Shifting or stretching z changes nothing, so those two parts of the gradient drop out.
    shift, stretch = delta.mean(axis, keepdims=True), (delta * unit).mean(axis, keepdims=True)
    return (delta - shift - stretch * unit) / _spread(z, axis)


def _spread(z: Array, axis: int) -> Array:
    return np.sqrt(z.var(axis, keepdims=True) + EPSILON)
