import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from stillframe import nn

XOR = nn.Network(
    [[[0.8, 3.3], [-3.4, -1.1], [-3.1, 2.8]], [[2.4, 2.5, -3], [-2.4, -2.5, 3]]],
    [[0.4, 0.2, -0.1], [-1.6, 1.6]],
    output="softmax",
)


def test_a_forward_pass_keeps_every_layer():
    run = XOR.forward([-0.2, -0.3])
    assert_allclose(run.z[0], [-0.75, 1.21, -0.32])
    assert_allclose(run.a[1], [0, 1.21, 0])
    assert_allclose(run.output, [0.9453, 0.0547], atol=5e-5)


def test_parameters_list_each_layers_weights_and_then_its_biases():
    assert XOR.parameter_count == 17
    assert_array_equal(XOR.parameters[4:10], [-3.1, 2.8, 0.4, 0.2, -0.1, 2.4])


def test_a_member_of_an_ensemble_is_the_network_of_its_seed():
    nets = nn.random_network([2, 3, 2], seed=range(8), scale=[[0.1], [2]])
    alone = nn.random_network([2, 3, 2], seed=6, scale=2)
    assert nets.shape == (2, 8)
    assert_array_equal(nets[..., 6][1].parameters, alone.parameters)
    assert_allclose(nets(nn.grid(3))[1, 6], alone(nn.grid(3)))
    assert_allclose(nets([1, 2])[1, 6], alone([1, 2]))


def test_rounding_leaves_no_negative_zero():
    assert str(nn.Network([[[-0.04]]], [[0.26]]).rounded(1).parameters) == "[0.  0.3]"


@pytest.mark.parametrize(("scale", "spread"), [("he", 0.1), ("xavier", 0.05), (3, 3)])
def test_starting_weights_have_the_spread_asked_for(scale, spread):
    weights = nn.random_network([200, 600], seed=0, scale=scale).weights[0]
    assert weights.std() == pytest.approx(spread, rel=0.01)


@pytest.mark.filterwarnings("error")
def test_extreme_scores_do_not_overflow():
    z = np.array([[-1e4, 1e4]])
    assert_array_equal(nn.sigmoid(z), [[0, 1]])
    assert_array_equal(nn.softmax([1, 2], temperature=0.001), [0, 1])
    assert nn.cross_entropy(z, [0]) == 2e4
    assert nn.binary_cross_entropy(z, [[1, 0]]) == 1e4


def test_accuracy_reads_one_output_or_several():
    assert nn.accuracy(np.array([[0.2], [0.7]]), [0, 0]) == 0.5
    assert nn.accuracy(np.array([[0.2, 0.8], [0.7, 0.3]]), [1, 0]) == 1


@pytest.mark.parametrize("make", [nn.xor, nn.moons, nn.rings, nn.spiral, nn.blobs])
def test_data_sets_are_seeded_balanced_and_fit_the_plane(make):
    x, y = make(200, seed=1)
    assert_array_equal(x, make(200, seed=1)[0])
    assert not np.array_equal(x, make(200, seed=2)[0])
    assert y.sum() == 100
    assert np.abs(x).max() < 1.2


def test_xor_labels_points_whose_signs_differ():
    x, y = nn.xor(50, seed=0)
    assert_array_equal(x.prod(axis=1) < 0, y)


def test_the_grid_runs_along_the_first_coordinate_first():
    assert nn.grid(2, 1).tolist() == [[-1, -1], [1, -1], [-1, 1], [1, 1]]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: nn.Network([np.ones((2, 3))], [np.ones(3)]), "one row of weights per unit"),
        (lambda: nn.Network([[[1]]], [[0]], activation="rleu"), "Choose from"),
        (lambda: nn.random_network([1, 1], seed=0, scale="big"), "Unknown scale"),
        (lambda: XOR(np.ones((2, 5))), r"shape \(n, 2\)"),
        (lambda: XOR.with_parameters(np.ones(18)), "Expected 17"),
        (lambda: nn.loss(XOR, [0, 0], 1, loss="mse"), "does not go with"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()


def test_the_manuals_example_runs():
    page = (Path(__file__).parents[2] / "docs" / "nn.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert names["field"].shape == (48, 48)
