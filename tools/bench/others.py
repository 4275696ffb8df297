"""Reads photos with another engine, on one thread, and prints the processor and wall seconds that this took."""

import os
import subprocess
import sys
import time
from collections.abc import Callable

import cv2


def rapidocr() -> Callable[[list[str]], object]:
    # Otherwise ONNX Runtime, which this import loads, reports to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    threads = {f"EngineConfig.onnxruntime.{kind}_op_num_threads": 1 for kind in ("intra", "inter")}
    engine = RapidOCR(params={"Global.log_level": "error", **threads})
    return lambda photos: [engine(photo).txts for photo in photos]


def tesseract() -> Callable[[list[str]], object]:
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    return lambda photos: subprocess.run(
        ["tesseract", "-", "-"], input="\n".join(photos), text=True, env=environment, capture_output=True, check=True
    )


def decoding() -> Callable[[list[str]], object]:
    return lambda photos: [cv2.imread(photo).shape for photo in photos]


def timed(read: Callable[[list[str]], object], photos: list[str]) -> tuple[float, float]:
    cpu, wall = sum(os.times()[:4]), time.monotonic()
    read(photos)
    return sum(os.times()[:4]) - cpu, time.monotonic() - wall


def main() -> None:
    cv2.setNumThreads(0)
    read, photos = {"RapidOCR": rapidocr, "Tesseract": tesseract, "decoding": decoding}[sys.argv[1]](), sys.argv[2:]
    read(photos[:1])
    start_up, whole = timed(read, photos[:1]), timed(read, photos[:1] + photos)
    print(whole[0] - start_up[0], whole[1] - start_up[1], file=sys.stderr)


if __name__ == "__main__":
    main()
