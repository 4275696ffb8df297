"""Trains one of readout's built-in models by its recipe, and goes on where an earlier run stopped.
See docs/internals/models.md."""

import argparse
from dataclasses import asdict
from pathlib import Path

import cv2
import torch
from drawing.shapes import Chance
from learning import recipe as recipes
from learning import warm_start
from learning.export import export
from learning.lots import Batch, Lots, as_input, batched, rendered
from learning.run import Run
from learning.tasks import TASKS, Task
from sources import materials
from torch import nn

# How many examples of each source the printed accuracy is measured on, and after how many lots.
CHECK_EXAMPLES, CHECK_INTERVAL = 400, 10
# How many pictures show how large the values in a network get.
TYPICAL_PICTURES = 128


@torch.no_grad()
def accuracy(network: nn.Module, task: Task, batches: list[Batch], device: str) -> float:
    right = [task.judge(network(as_input(images.to(device))).cpu(), labels) for images, labels in batches]
    return float(torch.cat(right).float().mean())


def typical_pictures(lot: list[Batch]) -> torch.Tensor:
    """Of the lot's most common shape."""
    shapes = [images.shape[1:] for images, _ in lot]
    usual = max(shapes, key=shapes.count)
    return as_input(torch.cat([images for images, _ in lot if images.shape[1:] == usual])[:TYPICAL_PICTURES])


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=TASKS)
    parser.add_argument("--data", type=Path, required=True, help="folder with the glyph atlas and the archives")
    parser.add_argument("--output", type=Path, required=True, help="folder for the model, its card and its checkpoint")
    parser.add_argument("--workers", type=int, default=0, help="processes that draw; with a GPU, one for each core")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    task, recipe = TASKS[options.model], recipes.load(options.model)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    cv2.setNumThreads(0)
    training, held_back = materials.load(options.data)
    lots = Lots(task, recipe, training)
    # Lots count from 1. This one is only measured on.
    sample = lots[0]
    checks = {
        name: batched(rendered(source, held_back, Chance(0), CHECK_EXAMPLES), recipe.batch)
        for name, source in task.sources.items()
    }

    def report(network: nn.Module, stage: str) -> None:
        scores = [f"{name} {accuracy(network, task, batches, device):.1%}" for name, batches in checks.items()]
        print(f"{options.model}: {stage}; held back: {', '.join(scores)}", flush=True)

    run, checkpoint = Run(task, recipe, device), options.output / f"{options.model}.pt"
    if checkpoint.exists():
        run.resume(checkpoint)
    elif recipe.start:
        warm_start.adopt(run.network, recipe.start, typical_pictures(sample).to(device))
        run.average.load_state_dict(run.network.state_dict())
        report(run.result(sample), "at the start")
    remaining = range(run.lots + 1, recipe.lots + 1)
    for lot in torch.utils.data.DataLoader(lots, batch_size=None, sampler=remaining, num_workers=options.workers):
        loss = run.learn(lot)
        run.save(checkpoint)
        if run.lots % CHECK_INTERVAL == 0:
            report(run.result(sample), f"lot {run.lots} of {recipe.lots}, loss {loss:.3f}")
    network = run.result(sample)
    report(network, "finished")
    record: dict[str, object] = {
        "recipe": asdict(recipe),
        "data": recipes.data_hashes(options.data),
        "commits": run.commits,
    }
    export(network, task, typical_pictures(sample), options.output / f"{options.model}.onnx", record)


if __name__ == "__main__":
    main()
