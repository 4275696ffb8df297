"""Muon for the convolution kernels, which then need about half as many examples, and AdamW for the rest."""

from typing import Any

import torch
from torch import Tensor, nn

from learning import precision

MOMENTUM = 0.95
KERNEL_DECAY = 0.05


def orthogonalised(matrix: Tensor) -> Tensor:
    """By Newton-Schulz steps. PyTorch's own Muon always uses bfloat16, which many processors only emulate."""
    if len(matrix) > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    with precision.quickest(matrix.device.type):
        for _ in range(5):
            gram = matrix @ matrix.T
            matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        # Only the inner layers have no bias. A kernel that treats each channel apart is no matrix.
        convolutions = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
        layers = [layer for layer in convolutions if layer.bias is None and layer.groups == 1]
        self.velocities = {layer.weight: torch.zeros_like(layer.weight) for layer in layers}
        others = [weights for weights in network.parameters() if weights not in self.velocities]
        self.network = network
        self.others = torch.optim.AdamW(others, weight_decay=0.01, fused=True)

    def state_dict(self) -> dict[str, object]:
        return {"velocities": list(self.velocities.values()), "others": self.others.state_dict()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        for velocity, saved in zip(self.velocities.values(), state["velocities"], strict=True):
            velocity.copy_(saved)
        self.others.load_state_dict(state["others"])

    def step(self, loss: Tensor, rate: float) -> None:
        self.network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 2)
        self.others.param_groups[0]["lr"] = rate
        self.others.step()
        with torch.no_grad():
            for kernel, velocity in self.velocities.items():
                if kernel.grad is not None:
                    velocity.lerp_(kernel.grad, 1 - MOMENTUM)
                    update = orthogonalised(kernel.grad.lerp(velocity, MOMENTUM).flatten(1))
                    # Scaled to the size of an AdamW step, so that one rate serves both.
                    size = 0.2 * rate * max(update.shape) ** 0.5
                    kernel.mul_(1 - rate * KERNEL_DECAY).sub_(update.reshape(kernel.shape), alpha=size)
