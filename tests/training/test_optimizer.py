import numpy as np
import pytest
from thinc.api import Linear, PyTorchWrapper, chain

from fr_trajet.training.optimizer import make_optimizer

torch = pytest.importorskip("torch", reason="needs the train extra")


def test_only_the_head_takes_larger_steps():
    encoder, head = torch.nn.Sequential(torch.nn.Linear(2, 2)), Linear(2, 2)
    model, inputs = chain(PyTorchWrapper(encoder), head), np.ones((1, 2), np.float32)
    head.initialize()
    head.set_param("W", np.eye(2, dtype=np.float32))
    before = encoder[0].bias.detach().numpy().copy()
    model.begin_update(inputs)[1](inputs)
    model.finish_update(make_optimizer(0.001, head_rate_multiplier=30))
    # Adam's first step is as long as its rate.
    assert before - encoder[0].bias.detach().numpy() == pytest.approx(0.001, rel=0.01)
    assert -head.get_param("b") == pytest.approx(0.03, rel=0.01)
