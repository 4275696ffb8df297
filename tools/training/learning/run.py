"""The state of one training run, which is saved after each lot and taken up again."""

import copy
import sys
from dataclasses import asdict, replace
from pathlib import Path

import torch
from torch import nn

from learning import precision
from learning import recipe as recipes
from learning.lots import Batch, as_input
from learning.optimiser import Optimiser
from learning.recipe import Recipe
from learning.tasks import Task

# The rate rises over this many steps, and then stays.
WARM_UP_STEPS = 100
# The model is a running mean of the weights, which evens out the noise that a steady rate leaves. A step counts with
# this power of its number, so that mostly the last fifth of a run counts, however long the run is.
AVERAGING_POWER = 9


class Run:
    def __init__(self, task: Task, recipe: Recipe, device: str) -> None:
        torch.manual_seed(recipe.seed)
        self.task, self.recipe, self.device = task, recipe, device
        self.network = task.network(recipe.start is None).to(device, memory_format=torch.channels_last)
        self.average = copy.deepcopy(self.network)
        self.optimiser = Optimiser(self.network)
        self.lots = self.steps = 0
        # Those of the training code. There are several if it changed during the run.
        self.commits = [recipes.commit()]

    def learn(self, lot: list[Batch]) -> float:
        """Gives the mean loss."""
        total = 0.0
        for images, labels in lot:
            self.steps += 1
            with precision.quickest(self.device):
                outputs = self.network(as_input(images.to(self.device)))
            loss = self.task.loss(outputs.float(), labels.to(self.device))
            self.optimiser.step(loss, self.recipe.rate * min(1, self.steps / WARM_UP_STEPS))
            share = (AVERAGING_POWER + 1) / (self.steps + AVERAGING_POWER)
            for mean, weights in zip(self.average.parameters(), self.network.parameters(), strict=True):
                mean.data.lerp_(weights.data, share)
            total += loss.item()
        self.lots += 1
        return total / len(lot)

    def result(self, lot: list[Batch]) -> nn.Module:
        """The averaged network, with its normalisations measured on a lot."""
        torch.optim.swa_utils.update_bn((as_input(images) for images, _ in lot), self.average, self.device)
        return self.average.eval()

    def save(self, path: Path) -> None:
        state = {
            "recipe": asdict(replace(self.recipe, lots=self.lots)),
            "steps": self.steps,
            "commits": self.commits,
            "network": self.network.state_dict(),
            "average": self.average.state_dict(),
            "optimiser": self.optimiser.state_dict(),
        }
        # An interruption must not leave half a checkpoint.
        torch.save(state, path.with_suffix(".new"))
        path.with_suffix(".new").replace(path)

    def resume(self, path: Path) -> None:
        state = torch.load(path, map_location=self.device)
        done = recipes.parsed(state["recipe"])
        if not done.leads_to(self.recipe):
            sys.exit(f"{path} is from another recipe, with {done.lots} lots. Move it away to start anew.")
        self.lots, self.steps = done.lots, state["steps"]
        is_finished = done.lots == self.recipe.lots
        self.commits = state["commits"] if is_finished else list(dict.fromkeys(state["commits"] + self.commits))
        self.network.load_state_dict(state["network"])
        self.average.load_state_dict(state["average"])
        self.optimiser.load_state_dict(state["optimiser"])
