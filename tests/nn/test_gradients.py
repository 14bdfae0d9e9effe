import numpy as np
import pytest
from numpy.testing import assert_allclose

from stillframe import nn

X, LABELS = nn.moons(9, seed=0)


@pytest.mark.parametrize("activation", ["identity", "sigmoid", "tanh", "relu", "gelu"])
@pytest.mark.parametrize(
    ("outputs", "output", "loss", "y"),
    [
        (3, "softmax", None, LABELS),
        (1, "sigmoid", "binary_cross_entropy", LABELS),
        (1, "sigmoid", "mse", LABELS),
        (2, "identity", None, X**2),
    ],
)
def test_backpropagation_agrees_with_finite_differences(activation, outputs, output, loss, y):
    nets = nn.random_network([2, 4, 3, outputs], seed=[0, 1], activation=activation, output=output)
    nets = nets.with_parameters(nets.parameters + 0.1)  # Biases of 0 sit on ReLU's corner.
    exact = nn.backward(nets, X, y, loss=loss).gradient
    assert_allclose(
        exact.parameters, nn.numerical_gradient(nets, X, y, loss=loss).parameters, atol=1e-7
    )


def test_deltas_are_the_chain_rule_by_hand():
    net = nn.Network([[[2]], [[3]]], [[0], [1]])
    back = nn.backward(net, [1], 5)
    assert [delta.item() for delta in back.deltas] == [12, 4]
    assert back.gradient.parameters.tolist() == [12, 12, 8, 4]


def test_the_gradient_follows_dropout_masks():
    net = nn.random_network([2, 5, 2], seed=0, activation="tanh", output="softmax")
    masks = nn.dropout_masks(net, len(X), 0.5, np.random.default_rng(0))

    def loss(w):
        return nn.cross_entropy(net.with_parameters(w).forward(X, masks=masks).z[-1], LABELS)

    assert set(masks[0].flat) == {0, 2}
    exact = nn.backward(net, X, LABELS, masks=masks).gradient.parameters
    assert_allclose(exact, nn.finite_difference(loss, net.parameters), atol=1e-8)


@pytest.mark.parametrize(
    ("norm", "backward", "axis"),
    [(nn.batch_norm, nn.batch_norm_backward, 0), (nn.layer_norm, nn.layer_norm_backward, 1)],
)
def test_normalisation_standardises_and_has_the_right_gradient(norm, backward, axis):
    z, delta = np.random.default_rng(0).normal(3, 5, (2, 4, 6))
    assert_allclose(norm(z).mean(axis), 0, atol=1e-12)
    assert_allclose(norm(z).std(axis), 1, atol=1e-4)
    nudged = nn.finite_difference(lambda v: (norm(v.reshape(4, 6)) * delta).sum(), z.ravel())
    assert_allclose(backward(z, delta).ravel(), nudged, atol=1e-7)
