"""Makes a network's inner layers work with bytes, which takes less than half the time."""

from pathlib import Path

import onnx
from onnxruntime import quantization
from torch import Tensor

# The rare values beyond this percentile are cut off, which leaves finer steps for all others.
COVERED_PERCENT = 99.999


class Examples(quantization.CalibrationDataReader):
    def __init__(self, images: Tensor) -> None:
        self.remaining = iter(images.cpu().contiguous().split(1))

    def get_next(self) -> dict[str, object] | None:
        image = next(self.remaining, None)
        return None if image is None else {"images": image.numpy()}


def convert(path: Path, images: Tensor) -> None:
    """`images` show how large each layer's values get. The first and last convolutions stay exact: they are cheap, and
    rounding there would blur faint digits and close chances."""
    nodes = list(onnx.load(path).graph.node)
    convolutions = [index for index, node in enumerate(nodes) if node.op_type == "Conv"]
    inner = nodes[convolutions[1] : convolutions[-1]]
    quantization.quantize_static(
        path,
        path,
        Examples(images),
        quant_format=quantization.QuantFormat.QOperator,
        nodes_to_quantize=[node.name for node in inner],
        op_types_to_quantize=["Conv", "Relu", "Add"],
        per_channel=True,
        # With all eight bits in the kernels, sums overflow on processors without VNNI instructions.
        reduce_range=True,
        activation_type=quantization.QuantType.QUInt8,
        calibrate_method=quantization.CalibrationMethod.Percentile,
        extra_options={"CalibPercentile": COVERED_PERCENT},
    )
