"""Backpropagation on any graph. An operation returns its value, and a slope for each input."""

from collections import defaultdict

import numpy as np


def add(a, b):
    return a + b, [1, 1]


def times(a, b):
    return a * b, [b, a]


def square(a):
    return a**2, [2 * a]


def miss(target):
    return lambda y: ((y - target) ** 2, [2 * (y - target)])


def weighted(weights, bias):
    return lambda *inputs: (np.dot(weights, inputs) + bias, weights)


def sigmoid(z):
    h = 1 / (1 + np.exp(-z))
    return h, [h * (1 - h)]


def forward(graph, **value):
    edges = {}
    for node, (operation, *inputs) in graph.items():
        value[node], slopes = operation(*[value[name] for name in inputs])
        edges[node] = list(zip(inputs, slopes, strict=True))
    return value, edges


def backward(edges, order):
    gradient = defaultdict(float, L=1.0)
    for node in order:
        for source, slope in edges[node]:
            gradient[source] += gradient[node] * slope
    return gradient


def example():
    return {
        "h": (times, "w", "x"),
        "p": (times, "v", "h"),
        "q": (square, "h"),
        "y": (add, "p", "q"),
        "L": (miss(1), "y"),
    }


def show():
    w, x, v = 1.5, 2, -1
    h = w * x
    y = v * h + h**2
    edges = {  # each node's inputs, with their local slopes
        "h": [("w", x), ("x", w)],
        "p": [("v", h), ("h", v)],
        "q": [("h", 2 * h)],
        "y": [("p", 1), ("q", 1)],
        "L": [("y", 2 * (y - 1))],
    }
    print(dict(backward(edges, order=reversed(edges))))
