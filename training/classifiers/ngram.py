"""The n-gram classifier: a sentence's vector is the sum of a learned vector for each of its n-grams."""

from collections import Counter, defaultdict
from pathlib import Path

import torch
from torch import Tensor, nn

from .data import Conversation, Names, Text
from .fit import Classifier, fit, in_batches, save_heads, shuffled, validate
from .heads import Heads

EMBEDDING_WIDTH = 24
HEAD_WIDTH = 64
MAX_NGRAMS = 30_000
MIN_CONVERSATIONS = 3
# Wording from real conversations gets a vector only if it is common to the projects of this many owners.
MIN_OWNERS = 3
NGRAM_DROPOUT = 0.45
COMMENTS_PER_BATCH = 250
EPOCHS = 7


def choose_ngrams(conversations: list[Conversation]) -> tuple[list[str], int]:
    """Returns the n-grams, with those of English conversations first, and the number of those."""
    counts: Counter[str] = Counter()
    english: Counter[str] = Counter()
    owners: defaultdict[str, set[str]] = defaultdict(set)
    in_examples: set[str] = set()
    for conversation in conversations:
        ngrams = {ngram for text in conversation["texts"] for sentence in text["ngrams"] for ngram in sentence}
        counts.update(ngrams)
        if conversation["source"] != "translated":
            english.update(ngrams)
        if conversation["source"] in ("example", "translated"):
            in_examples |= ngrams
        for ngram in ngrams:
            owners[ngram].add(conversation["owner"])
    allowed = [
        ngram
        for ngram, count in counts.items()
        if count >= MIN_CONVERSATIONS and (ngram in in_examples or len(owners[ngram]) >= MIN_OWNERS)
    ]
    chosen = sorted(allowed, key=lambda ngram: (-counts[ngram], ngram))[:MAX_NGRAMS]
    in_english = {ngram for ngram in chosen if english[ngram] * 2 > counts[ngram]}
    return sorted(chosen, key=lambda ngram: (ngram not in in_english, ngram)), len(in_english)


class NgramEmbedder(nn.Module):
    def __init__(self, ngrams: list[str]) -> None:
        super().__init__()
        self.rows = {ngram: row for row, ngram in enumerate(ngrams)}
        self.embeddings = nn.EmbeddingBag(len(ngrams), EMBEDDING_WIDTH, mode="sum")
        nn.init.normal_(self.embeddings.weight, std=0.02)

    def forward(self, texts: list[Text]) -> Tensor:
        sentences = [(text["position"], ngrams) for text in texts for ngrams in text["ngrams"]]
        bags = [[self.rows[n] for n in (f"[{position}]", *ngrams) if n in self.rows] for position, ngrams in sentences]
        lengths = torch.tensor([len(bag) for bag in bags])
        rows = torch.tensor([row for bag in bags for row in bag])
        weights = nn.functional.dropout(torch.ones(len(rows)), NGRAM_DROPOUT, self.training)
        sums: Tensor = self.embeddings(rows, lengths.cumsum(0) - lengths, weights)
        return sums / lengths.clamp(min=1).sqrt()[:, None]


def train_ngram(
    names: Names,
    training: list[Conversation],
    validation: list[Conversation],
    probe: list[Conversation],
    folder: Path,
) -> None:
    ngrams, english_count = choose_ngrams(training)
    ngrams += sorted({f"[{text['position']}]" for conversation in training for text in conversation["texts"]})
    embedder = NgramEmbedder(ngrams)
    model = Classifier(embedder, Heads(names, EMBEDDING_WIDTH, HEAD_WIDTH), names)
    optimiser = torch.optim.AdamW(
        [
            {"params": embedder.parameters(), "lr": 8e-3, "weight_decay": 0.25},
            {"params": model.heads.parameters(), "lr": 5e-3, "weight_decay": 0.02},
        ],
        fused=True,
    )
    batches = [
        batch
        for _ in range(EPOCHS)
        for batch in in_batches(shuffled(training), lambda each: len(each["texts"]), COMMENTS_PER_BATCH)
    ]
    fit(model, optimiser, batches, lambda: validate(model, validation))

    weights = embedder.embeddings.weight.data
    scale = float(weights.abs().max()) / 127
    quantised = (weights / scale).round()
    weights.copy_(quantised * scale)
    metadata: dict[str, object] = {"ngrams": "\t".join(ngrams), "englishNgrams": english_count, "scale": scale}
    save_heads(model, probe, folder / "ngram.safetensors", {"embeddings": quantised.to(torch.int8)}, metadata)
