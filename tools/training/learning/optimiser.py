"""Muon for the convolution kernels, which then need about half as many examples, and AdamW for the rest."""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor, nn

from learning import precision

MOMENTUM = 0.95
KERNEL_DECAY = 0.05


def orthogonalised(matrices: Tensor) -> Tensor:
    """By Newton-Schulz steps. PyTorch's own Muon always uses bfloat16, which many processors only emulate."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalised(matrices.mT).mT
    matrices = matrices / (torch.linalg.matrix_norm(matrices, keepdim=True) + 1e-7)
    with precision.quickest(matrices.device.type):
        for _ in range(5):
            gram = matrices @ matrices.mT
            polynomial = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
            matrices = torch.baddbmm(matrices, polynomial, matrices, beta=3.4445)
    return matrices


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        # Only the inner layers have no bias. A kernel that treats each channel apart is no matrix.
        convolutions = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
        kernels = [layer.weight for layer in convolutions if layer.bias is None and layer.groups == 1]
        # Kernels of one shape take their step together, since a GPU would mostly wait between many small ones.
        by_shape = defaultdict(list)
        for kernel in kernels:
            by_shape[kernel.shape].append(kernel)
        self.groups = list(by_shape.values())
        self.velocities = [torch.zeros_like(torch.stack(group).flatten(2)) for group in self.groups]
        others = [weights for weights in network.parameters() if weights not in set(kernels)]
        self.network = network
        self.others = torch.optim.AdamW(others, weight_decay=0.01, fused=True)

    def state_dict(self) -> dict[str, object]:
        return {"velocities": self.velocities, "others": self.others.state_dict()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        for velocity, saved in zip(self.velocities, state["velocities"], strict=True):
            velocity.copy_(saved)
        self.others.load_state_dict(state["others"])

    def step(self, loss: Tensor, rate: float) -> None:
        self.network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 2)
        self.others.param_groups[0]["lr"] = rate
        self.others.step()
        with torch.no_grad():
            for group, velocity in zip(self.groups, self.velocities, strict=True):
                gradients = torch.stack([kernel.grad for kernel in group]).flatten(2)
                velocity.lerp_(gradients, 1 - MOMENTUM)
                updates = orthogonalised(gradients.lerp(velocity, MOMENTUM))
                # Scaled to the size of an AdamW step, so that one rate serves both.
                size = 0.2 * rate * max(updates.shape[1:]) ** 0.5
                for kernel, update in zip(group, updates, strict=True):
                    kernel.mul_(1 - rate * KERNEL_DECAY).sub_(update.reshape(kernel.shape), alpha=size)
