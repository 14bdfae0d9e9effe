"""Ways down a slope.

An optimizer holds only its settings, so one can serve many runs. It moves a bare array whose last
axis lists the parameters. Any setting may be an array over the axes before that.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from stillframe.nn.arrays import Array, as_array, per_member

Gradient: TypeAlias = Callable[[Array], Array]


class Optimizer(Protocol):
    def steps(self, gradient: Gradient, w: Array) -> Iterator[Array]:
        """The position after each step, without end."""


@dataclass(frozen=True)
class SGD:
    rate: ArrayLike

    def steps(self, gradient: Gradient, w: Array) -> Iterator[Array]:
        rate = per_member(self.rate)
        while True:
            w = w - rate * gradient(w)
            yield w


@dataclass(frozen=True)
class Momentum:
    rate: ArrayLike
    beta: ArrayLike = 0.9

    def steps(self, gradient: Gradient, w: Array) -> Iterator[Array]:
        rate, beta = map(per_member, (self.rate, self.beta))
        velocity = np.zeros(w.shape)
        while True:
            velocity = beta * velocity + gradient(w)
            w = w - rate * velocity
            yield w


@dataclass(frozen=True)
class RMSProp:
    rate: ArrayLike
    beta: ArrayLike = 0.9
    epsilon: float = 1e-8

    def steps(self, gradient: Gradient, w: Array) -> Iterator[Array]:
        rate, beta = map(per_member, (self.rate, self.beta))
        square = np.zeros(w.shape)
        while True:
            g = gradient(w)
            square = beta * square + (1 - beta) * g**2
            w = w - rate * g / (np.sqrt(square) + self.epsilon)
            yield w


@dataclass(frozen=True)
class Adam:
    rate: ArrayLike
    beta1: ArrayLike = 0.9
    beta2: ArrayLike = 0.999
    epsilon: float = 1e-8

    def steps(self, gradient: Gradient, w: Array) -> Iterator[Array]:
        rate, beta1, beta2 = map(per_member, (self.rate, self.beta1, self.beta2))
        mean = square = np.zeros(w.shape)
        for t in count(1):
            g = gradient(w)
            mean = beta1 * mean + (1 - beta1) * g
            square = beta2 * square + (1 - beta2) * g**2
            # Both averages start at 0, and so come out too small at first.
            m, v = mean / (1 - beta1**t), square / (1 - beta2**t)
            w = w - rate * m / (np.sqrt(v) + self.epsilon)
            yield w


def descend(gradient: Gradient, start: ArrayLike, *, optimizer: Optimizer, steps: int) -> Array:
    """The path from `start`, of shape (steps + 1, ..., parameters)."""
    w = as_array(start)
    with np.errstate(over="ignore", invalid="ignore"):  # A run that diverges is a result too.
        path = [w, *islice(optimizer.steps(gradient, w), steps)]
    return np.stack([np.broadcast_to(point, path[-1].shape) for point in path])
