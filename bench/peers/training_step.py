"""Training steps of a deep Q-network in PyTorch, from the weights and minibatches of ours.

The routes run in double precision, as ours does, and in PyTorch's usual single precision.
"""

import warnings
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import mse_loss

from peers.job import Answer, Job

STEPS = 100
BATCHES = 10

Batch = tuple[Tensor, Tensor, Tensor, Tensor, Tensor]
"""States, next states, actions, rewards, and the discount of each next state."""

Step = Callable[[Batch, int], Tensor]
"""Takes the step of that number, and returns the errors before it."""


def layers_of(weights: Tensor, widths: list[int]) -> list[Tensor]:
    """Views of each layer's matrix, by input and output, and then of its biases."""
    sizes = [size for n, m in pairwise(widths) for size in (n * m, m)]
    parts = list(torch.split(weights, sizes))
    parts[::2] = [part.view(n, -1) for part, n in zip(parts[::2], widths, strict=False)]
    return parts


def activations(layers: list[Tensor], states: Tensor) -> list[Tensor]:
    values = [states]
    for i in range(0, len(layers) - 2, 2):
        values.append(torch.addmm(layers[i + 1], values[-1], layers[i]).relu_())
    values.append(torch.addmm(layers[-1], values[-1], layers[-2]))
    return values


def descend(
    weights: Tensor, gradient: Tensor, first: Tensor, second: Tensor, step: int, langevin: bool
) -> None:
    rate = 1e-3
    first.lerp_(gradient, 0.1)
    second.mul_(0.999).addcmul_(gradient, gradient, value=0.001)
    if langevin:
        weights.add_(gradient, alpha=-rate)
        weights.addcdiv_(first, second.sqrt().add_(1e-8), value=-0.1 * rate)
        weights.add_(torch.randn_like(weights), alpha=(2 * rate / 1e12) ** 0.5)
    else:
        root = (1 - 0.999**step) ** 0.5
        scale = rate * root / (1 - 0.9**step)
        weights.addcdiv_(first, second.sqrt().add_(1e-8 * root), value=-scale)


def backpropagate(
    online: list[Tensor], target: list[Tensor], gradients: list[Tensor], batch: Batch
) -> Tensor:
    states, following, actions, rewards, discounts = batch
    best = activations(target, following)[-1].amax(1, keepdim=True)
    values = activations(online, states)
    errors = values[-1].gather(1, actions) - torch.addcmul(rewards, discounts, best)
    slopes = torch.zeros_like(values[-1]).scatter_(1, actions, errors * (2 / len(errors)))
    for i in range(len(values) - 2, -1, -1):
        torch.mm(values[i].t(), slopes, out=gradients[2 * i])
        torch.sum(slopes, [0], out=gradients[2 * i + 1])
        if i > 0:
            slopes = torch.mm(slopes, online[2 * i].t()).mul_(values[i].sign())
    return errors


with warnings.catch_warnings(action="ignore"):  # TorchScript is deprecated, but fast.
    scripted = torch.jit.script(backpropagate), torch.jit.script(descend)


def by_hand(weights: Tensor, widths: list[int], langevin: bool, script: bool) -> Step:
    """No autograd, and all the weights in one tensor, so that there are few calls."""
    gradient, first, second = (torch.zeros_like(weights) for _ in range(3))
    parts = [layers_of(whole, widths) for whole in (weights, weights.clone(), gradient)]
    differentiate, move = scripted if script else (backpropagate, descend)

    def step(batch: Batch, number: int) -> Tensor:
        with torch.inference_mode():
            errors: Tensor = differentiate(parts[0], parts[1], parts[2], batch)
            move(weights, gradient, first, second, number, langevin)
        return errors

    return step


def by_autograd(weights: Tensor, widths: list[int]) -> Step:
    """As PyTorch is usually written, with its fused Adam."""
    target = layers_of(weights.clone(), widths)
    online = [part.detach().requires_grad_() for part in layers_of(weights, widths)]
    optimizer = torch.optim.Adam(online, lr=1e-3, fused=True)

    def step(batch: Batch, _: int) -> Tensor:
        states, following, actions, rewards, discounts = batch
        goals = rewards + discounts * activations(target, following)[-1].amax(1, keepdim=True)
        values = activations(online, states)[-1].gather(1, actions)
        optimizer.zero_grad()
        torch.autograd.backward(mse_loss(values, goals))
        optimizer.step()
        return values.detach() - goals

    return step


def train(start: Tensor, batches: list[Batch], make: Callable[[Tensor], Step]) -> Answer:
    weights = start.clone()
    step = make(weights)
    for number in range(1, STEPS + 1):
        errors = step(batches[number % BATCHES], number)
    return {"mean_error": float(errors.abs().mean()), "distance": float(torch.dist(weights, start))}


def batch_of(rows: Tensor, inputs: int) -> Batch:
    states, following, actions, rewards, continues = (
        part.contiguous() for part in torch.split(rows, [inputs, inputs, 1, 1, 1], dim=1)
    )
    return states, following, actions.long(), rewards, 0.99 * continues


def job(folder: Path, benchmark: str) -> Job:
    kind, *sizes = benchmark.split("/")[1:]
    inputs, width, actions, batch = map(int, sizes)
    widths = [inputs, width, width, width, actions]
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    hand = partial(by_hand, widths=widths, langevin=kind == "sgld")
    makers: dict[str, Callable[[Tensor], Step]] = {
        "by hand": partial(hand, script=False),
        "by hand in TorchScript": partial(hand, script=True),
    }
    if kind == "autograd":
        makers = {"with autograd": partial(by_autograd, widths=widths)}
    routes: dict[str, Callable[[], Answer]] = {}
    for precision, dtype in (("double", torch.float64), ("single", torch.float32)):
        start, rows = (
            torch.from_numpy(np.fromfile(folder / name)).to(dtype)
            for name in ("weights", "transitions")
        )
        batches = [batch_of(part, inputs) for part in rows.view(BATCHES, batch, -1)]
        for name, make in makers.items():
            routes[f"PyTorch, {name}, {precision}"] = partial(train, start, batches, make)
    # Single precision, or the sampler's other draws, can flip a ReLU that is near its kink.
    return Job(routes, tolerance=1e-3)
