"""The layers that both classifiers put on top of their sentence vectors. classifier/heads.ts runs the same layers."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from .data import Batch, Names

# A label on which careful readers would differ teaches less than a sure one, and a mere assumption teaches least.
UNSURE_WEIGHT = 0.35
ASSUMPTION_WEIGHT = 0.1
SMALLEST_PROBABILITY = 1e-5


@dataclass
class Answers:
    """Probabilities. `awaits` combines the others as the engine's decide.ts does."""

    sentence_tags: Tensor
    any_sentence_tags: Tensor
    comment_tags: Tensor
    classified_asks: Tensor
    asks: Tensor
    classified_closes: Tensor
    closes: Tensor
    awaits: Tensor


def _reduce(values: Tensor, groups: Tensor, count: int, how: str) -> Tensor:
    """Combines the rows of each group. A group with no rows gives zeros."""
    index = groups.view(-1, *[1] * (values.dim() - 1)).expand_as(values)
    return values.new_zeros(count, *values.shape[1:]).scatter_reduce(0, index, values, how, include_self=False)


class PairHead(nn.Module):
    """Answers one question about two comments, from their vectors, their similarity and the facts."""

    def __init__(self, comment_width: int, fact_count: int, width: int) -> None:
        super().__init__()
        self.first = nn.Linear(2 * comment_width + 1 + fact_count, width)
        self.second = nn.Linear(width, width // 2)
        self.output = nn.Linear(width // 2, 1)

    def forward(self, comments: Tensor, topics: Tensor, one: Tensor, other: Tensor, facts: Tensor) -> Tensor:
        similarity = functional.cosine_similarity(topics[one], topics[other])[:, None]
        hidden = self.first(torch.cat([comments[one], comments[other], similarity, facts], 1)).relu()
        hidden = self.second(functional.dropout(hidden, 0.1, self.training)).relu()
        return torch.sigmoid(self.output(hidden)[:, 0])


class Heads(nn.Module):
    def __init__(self, names: Names, input_width: int, width: int) -> None:
        super().__init__()
        self.sentence = nn.Linear(input_width, width)
        self.sentence_tags = nn.Linear(width, len(names["sentenceTags"]))
        self.comment = nn.Linear(2 * width, width // 2)
        self.comment_tags = nn.Linear(2 * width, len(names["commentTags"]))
        self.request = PairHead(width // 2, len(names["requestFacts"]), width)
        self.response = PairHead(width // 2, len(names["responseFacts"]), width)
        self.automatic = names["commentTags"].index("automatic")
        for rare in (self.sentence_tags, self.comment_tags):
            nn.init.constant_(rare.bias, -3)

    def forward(self, vectors: Tensor, batch: Batch) -> Answers:
        # The extra row of zeros is what an index of -1 selects.
        count, groups = len(batch.texts) + 1, batch.text_of_sentence
        sentences = self.sentence(functional.dropout(vectors, 0.1, self.training)).relu()
        pooled = torch.cat([_reduce(sentences, groups, count, how) for how in ("amax", "mean")], 1)
        topics = _reduce(vectors, groups, count, "mean")
        has_words = _reduce(torch.ones(len(groups), 1), groups, count, "amax")
        comments = functional.dropout(torch.tanh(self.comment(pooled)) * has_words, 0.1, self.training)
        comment_tags = torch.sigmoid(self.comment_tags(pooled)) * has_words
        sentence_tags = torch.sigmoid(self.sentence_tags(sentences))

        classified_asks = self.request(comments, topics, batch.candidate_text, batch.previous_text, batch.request_facts)
        # An automatic message asks nothing.
        asks = classified_asks * (1 - comment_tags[batch.candidate_text, self.automatic])
        request_text = batch.candidate_text[batch.candidate_of_response]
        classified = self.response(comments, topics, request_text, batch.response_text, batch.response_facts)
        # A stall or an automatic message closes nothing.
        closes = torch.where(batch.is_classified, classified, 1.0) * (1 - comment_tags[batch.response_text]).prod(1)
        stays_open = _reduce((1 - closes + SMALLEST_PROBABILITY).log(), batch.candidate_of_response, len(asks), "sum")
        return Answers(
            sentence_tags=sentence_tags,
            any_sentence_tags=_reduce(sentence_tags, groups, count - 1, "amax"),
            comment_tags=comment_tags[:-1],
            classified_asks=classified_asks,
            asks=asks,
            classified_closes=classified[batch.is_classified],
            closes=closes,
            awaits=_reduce(asks * stays_open.exp(), batch.item_of_candidate, len(batch.awaits), "amax"),
        )


def _cross_entropy(probabilities: Tensor, labels: Tensor) -> Tensor:
    weights = torch.where(labels == 0.5, UNSURE_WEIGHT, (labels >= 0).float())
    weights = torch.where((labels > 0) & (labels < 0.5), ASSUMPTION_WEIGHT, weights)
    safe = probabilities * (1 - 2e-3) + 1e-3
    return functional.binary_cross_entropy(safe, labels.clamp(min=0), weights, reduction="sum")


def loss_of(answers: Answers, batch: Batch) -> Tensor:
    total = (
        _cross_entropy(answers.awaits, batch.awaits)
        + 0.7 * _cross_entropy(answers.asks, batch.asks)
        + 0.5 * _cross_entropy(answers.closes, batch.closes)
        + 0.8 * _cross_entropy(answers.comment_tags, batch.comment_tags)
        + _cross_entropy(answers.sentence_tags, batch.sentence_tags)
        + 0.3 * _cross_entropy(answers.any_sentence_tags, batch.any_sentence_tags)
    )
    return total / 40
