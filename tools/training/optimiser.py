"""Muon for the convolution kernels, which then need about half as many examples, and AdamW for the rest."""

import torch
from torch import Tensor, nn


def as_matrix(kernel: Tensor) -> Tensor:
    """A view of a kernel that is stored channels last."""
    return kernel.permute(0, 2, 3, 1).reshape(len(kernel), -1)


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        # Only the inner layers have no bias.
        layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d) and layer.bias is None]
        self.kernels = {layer.weight: as_matrix(layer.weight.detach()) for layer in layers}
        others = [weights for weights in network.parameters() if weights not in self.kernels]
        self.network = network
        self.parts = [
            torch.optim.Muon(self.kernels.values(), weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, weight_decay=0.01, fused=True),
        ]

    def step(self, loss: Tensor, rate: float) -> None:
        self.network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 2)
        for kernel, matrix in self.kernels.items():
            matrix.grad = None if kernel.grad is None else as_matrix(kernel.grad)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()
