"""Fits the heads that tag promises and reports. The rest of a classifier is frozen, so no other answer changes."""

import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypedDict, cast

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from .data import Label, Text
from .encoder import WIDTH, EncoderEmbedder

HEAD_WIDTH = 64
# The encoder is slow, so it reads only this many of the comments that are assumed to commit to nothing.
MAX_UNMARKED_EXAMPLES = 2000
MAX_UNMARKED_REAL = 600
COMMENTS_PER_BATCH = 24
SENTENCE_PENALTY = 4.0
WINDOW_PENALTY = 0.5
# The engine's ngram-commitments.ts has the same two values.
WINDOW_WORDS = 4
POOLING_SHARPNESS = 2
EPOCHS = 12
SENTENCES_PER_STEP = 128
# Promises are rare, and a missed one costs the user more than one that has to be dismissed.
POSITIVE_WEIGHT = 2.0


class Comment(TypedDict):
    position: str
    sentences: list[str]
    ngrams: list[list[str]]
    ngramsByWord: list[list[list[str]]]
    tags: list[list[Label]]
    isMarked: bool


class Inputs(TypedDict):
    tags: list[str]
    examples: list[Comment]
    real: list[Comment]
    probe: list[Comment]


def read_commitments(folder: Path) -> Inputs:
    return cast(Inputs, json.loads((folder / "commitments.json").read_text(encoding="utf-8")))


def labels_of(comments: list[Comment]) -> Tensor:
    """A row for each sentence, in which -1 stands for a label that is not known."""
    return torch.tensor([[-1.0 if label is None else label for label in row] for c in comments for row in c["tags"]])


def loss_of(logits: Tensor, labels: Tensor) -> Tensor:
    weights = torch.where(labels == 1, POSITIVE_WEIGHT, (labels == 0).float())
    return functional.binary_cross_entropy_with_logits(logits, labels.clamp(min=0), weights, reduction="sum")


def read_metadata(path: Path) -> dict[str, Any]:
    with safe_open(path, "pt") as file:
        return cast(dict[str, Any], json.loads(file.metadata()["model"]))


def add_head(
    path: Path, tensors: dict[str, Tensor], inputs: Inputs, logits_of: Callable[[list[Comment]], Tensor]
) -> None:
    """Rewrites a file of weights with the head, and with its answers for the probe's comments."""
    metadata = read_metadata(path)
    promises = logits_of(inputs["probe"]).sigmoid()[:, inputs["tags"].index("promise")]
    metadata["commitmentTags"] = inputs["tags"]
    metadata["probe"]["promise"] = [round(value, 4) for value in promises.tolist()]
    weights = {name: tensor.detach().clone().contiguous() for name, tensor in {**load_file(path), **tensors}.items()}
    save_file(weights, path, {"model": json.dumps(metadata, ensure_ascii=False, separators=(",", ":"))})


def summing(bags: list[list[int]]) -> Callable[[Tensor], Tensor]:
    """Gives a function that sums, for each bag, those rows of a table."""
    rows = torch.tensor([row for bag in bags for row in bag], dtype=torch.long)
    owners = torch.repeat_interleave(torch.tensor([len(bag) for bag in bags]))
    return lambda table: table.new_zeros(len(bags), table.shape[1]).index_add(0, owners, table.index_select(0, rows))


def ngram_scorer(comments: list[Comment], rows: dict[str, int]) -> Callable[[Tensor, Tensor], Tensor]:
    """Gives a function that scores each sentence as a whole, and adds a soft maximum over its windows."""
    sentences: list[list[int]] = []
    words: list[list[int]] = []
    windows: list[list[int]] = []
    windows_by_sentence: list[list[int]] = []
    for comment in comments:
        for ngrams, by_word in zip(comment["ngrams"], comment["ngramsByWord"], strict=True):
            sentences.append([rows[ngram] for ngram in (f"[{comment['position']}]", *ngrams) if ngram in rows])
            own = range(len(words), len(words) + len(by_word))
            words.extend([rows[ngram] for ngram in each if ngram in rows] for each in by_word)
            starts = range(max(1, len(own) - WINDOW_WORDS + 1))
            windows_by_sentence.append([len(windows) + start for start in starts])
            windows.extend(list(own[start : start + WINDOW_WORDS]) for start in starts)
    sum_sentences, sum_words, sum_windows, pool = map(summing, (sentences, words, windows, windows_by_sentence))

    def scores_of(sentence_weight: Tensor, window_weight: Tensor) -> Tensor:
        # Single precision could overflow while the optimiser tries a long step.
        powers = (POOLING_SHARPNESS * sum_windows(sum_words(window_weight))).double().exp()
        return sum_sentences(sentence_weight) + pool(powers).log().float() / POOLING_SHARPNESS

    return scores_of


def fit_ngram_commitments(inputs: Inputs, folder: Path) -> None:
    """A logistic regression on the n-grams themselves: their summed vector loses an "I'll" in a long sentence."""
    path = folder / "ngram.safetensors"
    rows = {ngram: row for row, ngram in enumerate(read_metadata(path)["ngrams"].split("\t"))}
    sentence_weight = torch.zeros(len(rows), len(inputs["tags"]), requires_grad=True)
    window_weight = torch.zeros_like(sentence_weight, requires_grad=True)
    bias = torch.zeros(len(inputs["tags"]), requires_grad=True)

    training = inputs["examples"] + inputs["real"]
    scores_of, labels = ngram_scorer(training, rows), labels_of(training)
    optimiser = torch.optim.LBFGS([sentence_weight, window_weight, bias], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        penalty = SENTENCE_PENALTY * sentence_weight.square().sum() + WINDOW_PENALTY * window_weight.square().sum()
        total = loss_of(scores_of(sentence_weight, window_weight) + bias, labels) + penalty
        torch.autograd.backward(total)
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    tensors = {
        "commitment_ngrams.weight": sentence_weight,
        "commitment_ngrams.bias": bias,
        "commitment_windows.weight": window_weight,
    }
    add_head(
        path, tensors, inputs, lambda comments: ngram_scorer(comments, rows)(sentence_weight, window_weight) + bias
    )


def sample_of(comments: list[Comment], max_unmarked: int) -> list[Comment]:
    unmarked = [each for each in comments if not each["isMarked"]]
    return [each for each in comments if each["isMarked"]] + random.sample(unmarked, min(len(unmarked), max_unmarked))


def load_embedder(folder: Path, base_folder: Path) -> Callable[[list[Comment]], Tensor]:
    adapter = load_file(folder / "encoder-adapter.safetensors")
    embedder = EncoderEmbedder(base_folder, adapter.pop("vocabulary").tolist()).eval()
    embedder.load_state_dict(adapter)

    @torch.no_grad()
    def vectors_of(comments: list[Comment]) -> Tensor:
        starts = range(0, len(comments), COMMENTS_PER_BATCH)
        return torch.cat([embedder(cast(list[Text], comments[at : at + COMMENTS_PER_BATCH])) for at in starts])

    return vectors_of


def fit_head(vectors: Tensor, labels: Tensor) -> nn.Sequential:
    head = nn.Sequential(
        nn.Dropout(0.2), nn.Linear(WIDTH, HEAD_WIDTH), nn.ReLU(), nn.Linear(HEAD_WIDTH, labels.shape[1])
    )
    batches = [rows for _ in range(EPOCHS) for rows in torch.split(torch.randperm(len(vectors)), SENTENCES_PER_STEP)]
    optimiser = torch.optim.AdamW(head.parameters(), 3e-3, weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for rows in batches:
        optimiser.zero_grad()
        torch.autograd.backward(loss_of(head(vectors[rows]), labels[rows]))
        optimiser.step()
        schedule.step()
    return head.eval()


def fit_encoder_commitments(inputs: Inputs, folder: Path, base_folder: Path) -> None:
    vectors_of = load_embedder(folder, base_folder)
    training = sample_of(inputs["examples"], MAX_UNMARKED_EXAMPLES) + sample_of(inputs["real"], MAX_UNMARKED_REAL)
    # Comments of like length pack best.
    training.sort(key=lambda comment: sum(map(len, comment["sentences"])))
    head = fit_head(vectors_of(training), labels_of(training))
    names = {"1": "commitment", "3": "commitment_tags"}
    tensors = {f"{names[name[0]]}{name[1:]}": tensor.t() for name, tensor in head.state_dict().items()}
    add_head(folder / "encoder-heads.safetensors", tensors, inputs, lambda comments: head(vectors_of(comments)))
