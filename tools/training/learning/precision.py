"""Whether training computes in 16 bits."""

import torch


def quickest(device: str) -> torch.autocast:
    """With bfloat16 instructions a step takes half the time. Without them, they are emulated many times slower."""
    has_instructions = device == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device, torch.bfloat16, enabled=has_instructions)
