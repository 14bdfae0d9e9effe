"""Losses, each beside its slope. A loss is a mean over the batch: one number per network."""

# numpy types much of its arithmetic as Any, and casts would clutter what lessons print.
# mypy: disable-error-code="no-any-return"

import numpy as np

from stillframe.nn.activations import sigmoid, softmax
from stillframe.nn.arrays import Array, as_array


def mse(outputs: Array, targets: Array) -> Array:
    return ((outputs - _like(outputs, targets)) ** 2).mean(axis=(-2, -1))


def mse_slope(outputs: Array, targets: Array) -> Array:
    n, units = outputs.shape[-2:]
    return (outputs - _like(outputs, targets)) * (2 / (n * units))


def cross_entropy(z: Array, labels: Array) -> Array:
    """−log softmax(z)[label]. It takes the scores, since a probability can round to 0."""
    z = as_array(z)
    z = z - z.max(axis=-1, keepdims=True)
    right = np.where(one_hot(labels, z.shape[-1]), z, 0.0).sum(axis=-1)
    return (np.log(np.exp(z).sum(axis=-1)) - right).mean(axis=-1)


def cross_entropy_slope(z: Array, labels: Array) -> Array:
    n, classes = z.shape[-2:]
    return (softmax(z) - one_hot(labels, classes)) / n


def binary_cross_entropy(z: Array, targets: Array) -> Array:
    """−y log σ(z) − (1 − y) log(1 − σ(z)), from the scores, in a form that cannot overflow."""
    z = as_array(z)
    return (np.logaddexp(0, z) - _like(z, targets) * z).mean(axis=(-2, -1))


def binary_cross_entropy_slope(z: Array, targets: Array) -> Array:
    n, units = z.shape[-2:]
    return (sigmoid(z) - _like(z, targets)) / (n * units)


def one_hot(labels: Array, classes: int) -> Array:
    """A row for each label, with 1 in the label's column."""
    # Built transposed, to match the memory order of a layer's output.
    return (np.arange(classes)[:, None] == as_array(labels)[..., None, :]).mT * 1.0


def accuracy(outputs: Array, labels: Array) -> Array:
    """The share of rows whose largest output is the label's. A lone output means 1 above 0.5."""
    outputs = as_array(outputs)
    guesses = outputs[..., 0] > 0.5 if outputs.shape[-1] == 1 else outputs.argmax(axis=-1)
    return (guesses == as_array(labels)).mean(axis=-1)


def _like(outputs: Array, targets: Array) -> Array:
    """Make n targets a column: against outputs of shape (n, 1) they would broadcast to (n, n)."""
    targets = as_array(targets)
    return targets[..., None] if outputs.shape[-1] == 1 and targets.shape[-1:] != (1,) else targets
