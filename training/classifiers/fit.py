"""The training loop that both classifiers share."""

import json
import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from .data import Batch, Conversation, Names, make_batch
from .heads import Answers, Heads, loss_of

WARM_UP_SHARE = 0.05
REPORTS = 12


class Classifier(nn.Module):
    """`embedder` gives a vector for each sentence of a list of texts."""

    def __init__(self, embedder: nn.Module, heads: Heads, names: Names) -> None:
        super().__init__()
        self.embedder, self.heads, self.names = embedder, heads, names

    def forward(self, batch: Batch) -> Answers:
        answers: Answers = self.heads(self.embedder(batch.texts), batch)
        return answers


def in_batches(
    conversations: list[Conversation], size_of: Callable[[Conversation], int], size: int
) -> Iterator[list[Conversation]]:
    batch: list[Conversation] = []
    filled = 0
    for conversation in conversations:
        batch.append(conversation)
        filled += size_of(conversation)
        if filled >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def shuffled(conversations: list[Conversation]) -> list[Conversation]:
    return random.sample(conversations, len(conversations))


@torch.no_grad()
def validate(model: Classifier, conversations: list[Conversation]) -> str:
    """Precision and recall of what awaits, at a probability of a half, leaving out the unsure labels."""
    if not conversations:
        return "no real conversations to validate on"
    model.eval()
    batches = [make_batch(some, model.names) for some in in_batches(conversations, lambda c: len(c["texts"]), 100)]
    labels = torch.cat([batch.awaits for batch in batches])
    probabilities = torch.cat([model(batch).awaits for batch in batches])[labels != 0.5]
    labels = labels[labels != 0.5]
    listed = probabilities >= 0.5
    right = labels[listed].sum()
    loss = nn.functional.binary_cross_entropy(probabilities.clamp(1e-3, 1 - 1e-3), labels)
    return f"precision {right / listed.sum():.3f}, recall {right / labels.sum():.3f}, loss {loss:.4f}"


def fit(
    model: Classifier, optimiser: torch.optim.Optimizer, batches: list[list[Conversation]], report: Callable[[], str]
) -> None:
    """Takes one step for each batch. The learning rate rises briefly, and then falls to zero."""
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP_SHARE * steps), 1 - step / steps)
    )
    started, losses = time.monotonic(), []
    for step, conversations in enumerate(batches, 1):
        model.train()
        batch = make_batch(conversations, model.names)
        loss = loss_of(model(batch), batch)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step * REPORTS % steps < REPORTS:
            minutes = (time.monotonic() - started) / 60
            print(
                f"step {step} of {steps}, {minutes:.1f} min, loss {sum(losses) / len(losses):.3f}; {report()}",
                flush=True,
            )
            losses = []


@torch.no_grad()
def save_heads(
    model: Classifier, probe: list[Conversation], path: Path, tensors: dict[str, Tensor], metadata: dict[str, object]
) -> None:
    """Writes the heads with the names of their inputs, and with their answers for the probe's conversations."""
    answers = model.eval()(make_batch(probe, model.names))
    recorded = {
        "asks": answers.classified_asks,
        "closes": answers.classified_closes,
        "stall": answers.comment_tags[:, 0],
    }
    described = {
        **model.names,
        **metadata,
        "probe": {name: [round(value, 4) for value in values.tolist()] for name, values in recorded.items()},
    }
    # The engine skips the inputs that are zero, for which it needs the weights of each input side by side.
    heads = {name: tensor.t().contiguous() for name, tensor in model.heads.state_dict().items()}
    save_file({**heads, **tensors}, path, {"model": json.dumps(described, ensure_ascii=False, separators=(",", ":"))})
