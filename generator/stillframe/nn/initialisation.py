"""Random starting weights."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from stillframe.nn.network import Network


def xavier(inputs: int, units: int) -> float:
    """The spread of weights that keeps a signal's size through tanh layers, in both directions."""
    return float(np.sqrt(2 / (inputs + units)))


def he(inputs: int, units: int) -> float:
    """The spread of weights that keeps a signal's size when ReLU silences half the units."""
    return float(np.sqrt(2 / inputs))


_RULES = {"xavier": xavier, "he": he}


def random_network(
    sizes: Sequence[int],
    *,
    seed: ArrayLike,
    scale: str | ArrayLike = "he",
    activation: str = "relu",
    output: str = "identity",
) -> Network:
    """Normal weights with standard deviation `scale`, and biases of 0.

    Many seeds make an ensemble: member 6 of `seed=range(100)` is the network of `seed=6`.
    """
    if isinstance(scale, str) and scale not in _RULES:
        raise ValueError(f'Unknown scale {scale!r}. Give "he", "xavier" or a number.')
    seeds = np.asarray(seed)
    generators = [np.random.default_rng(one) for one in seeds.flat]
    weights = []
    for inputs, units in pairwise(sizes):
        spread = np.asarray(_RULES[scale](inputs, units) if isinstance(scale, str) else scale)
        draws = np.array([rng.standard_normal((units, inputs)) for rng in generators])
        weights.append(spread[..., None, None] * draws.reshape(*seeds.shape, units, inputs))
    return Network(weights, [np.zeros(units) for units in sizes[1:]], activation, output)
