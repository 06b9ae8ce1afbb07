"""Reads what scripts/training/export.ts wrote, and joins conversations into batches of tensors."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypedDict

import torch
from torch import Tensor

Label = float | None


class Text(TypedDict):
    position: str
    sentences: list[str]
    ngrams: list[list[str]]
    sentenceTags: list[list[Label]]
    anySentenceTags: list[Label]
    commentTags: list[Label]


class Response(TypedDict):
    text: int
    kind: Literal["reply", "approval", "new-review", "unknown"]
    facts: list[int] | None
    closes: Label


class Candidate(TypedDict):
    text: int
    previous: int | None
    facts: list[int]
    asks: float
    item: int
    responses: list[Response]


class Conversation(TypedDict):
    source: Literal["example", "translated", "real", "real-once", "validation", "probe"]
    owner: str
    texts: list[Text]
    candidates: list[Candidate]
    awaits: list[float]


class Names(TypedDict):
    sentenceTags: list[str]
    commentTags: list[str]
    requestFacts: list[str]
    responseFacts: list[str]


def read_inputs(folder: Path) -> tuple[Names, list[Conversation]]:
    with (folder / "conversations.jsonl").open(encoding="utf-8") as lines:
        return json.loads((folder / "names.json").read_text()), [json.loads(line) for line in lines]


@dataclass
class Batch:
    """An index of -1 stands for no text, and a label of -1 for one that is not known."""

    texts: list[Text]
    text_of_sentence: Tensor
    sentence_tags: Tensor
    any_sentence_tags: Tensor
    comment_tags: Tensor
    candidate_text: Tensor
    previous_text: Tensor
    request_facts: Tensor
    asks: Tensor
    item_of_candidate: Tensor
    awaits: Tensor
    candidate_of_response: Tensor
    response_text: Tensor
    response_facts: Tensor
    is_classified: Tensor
    closes: Tensor


def _labels(rows: list[list[Label]], width: int) -> Tensor:
    return torch.tensor([[-1.0 if label is None else float(label) for label in row] for row in rows]).view(-1, width)


def _indexes(values: list[int]) -> Tensor:
    return torch.tensor(values, dtype=torch.long)


def make_batch(conversations: list[Conversation], names: Names) -> Batch:
    texts: list[Text] = []
    awaits: list[float] = []
    candidates: list[tuple[Candidate, int, int]] = []
    for conversation in conversations:
        candidates += [(each, len(texts), len(awaits)) for each in conversation["candidates"]]
        texts += conversation["texts"]
        awaits += conversation["awaits"]
    responses = [
        (response, at, offset) for at, (each, offset, _) in enumerate(candidates) for response in each["responses"]
    ]
    no_facts = [0] * len(names["responseFacts"])
    tag_count = len(names["sentenceTags"])
    return Batch(
        texts=texts,
        text_of_sentence=_indexes([at for at, text in enumerate(texts) for _ in text["sentences"]]),
        sentence_tags=_labels([row for text in texts for row in text["sentenceTags"]], tag_count),
        any_sentence_tags=_labels([text["anySentenceTags"] for text in texts], tag_count),
        comment_tags=_labels([text["commentTags"] for text in texts], len(names["commentTags"])),
        candidate_text=_indexes([each["text"] + offset for each, offset, _ in candidates]),
        previous_text=_indexes([-1 if c["previous"] is None else c["previous"] + at for c, at, _ in candidates]),
        request_facts=torch.tensor([each["facts"] for each, _, _ in candidates]).float(),
        asks=torch.tensor([float(each["asks"]) for each, _, _ in candidates]),
        item_of_candidate=_indexes([each["item"] + offset for each, _, offset in candidates]),
        awaits=torch.tensor(awaits).float(),
        candidate_of_response=_indexes([at for _, at, _ in responses]),
        response_text=_indexes([each["text"] + offset for each, _, offset in responses]),
        response_facts=torch.tensor([e["facts"] or no_facts for e, _, _ in responses]).float().view(-1, len(no_facts)),
        is_classified=torch.tensor([each["kind"] == "unknown" for each, _, _ in responses], dtype=torch.bool),
        closes=_labels([[each["closes"]] for each, _, _ in responses], 1).view(-1),
    )
