"""The encoder: the lower layers of a pretrained multilingual model, with a low-rank adapter (LoRA) that is trained."""

import itertools
import random
from functools import cache
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from .data import Conversation, Names, Text
from .fit import Classifier, fit, in_batches, save_heads, shuffled, validate
from .heads import Heads
from .vocabulary import choose_pieces, load_tokenizer

# The base model's top four layers serve paraphrasing. Without them it is faster, and better across languages.
LAYERS = 8
FROZEN_LAYERS = 2
WIDTH = 384
ATTENTION_HEADS = 12
RANK = 32
HEAD_WIDTH = 128
START, END, UNKNOWN = 0, 2, 3
# The extension gives the encoder at most this many tokens of a comment's sentences.
MAX_TOKENS = 400
# Training cuts comments shorter, since the few long ones would take much of its time.
MAX_TRAINING_TOKENS = 112
TOKENS_PER_BATCH = 1200
ADAPTER_LEARNING_RATE = 1e-3
HEADS_LEARNING_RATE = 2e-3
# Refining takes smaller steps, and repeats some real conversations so that they are not forgotten.
REFINING_RATE_SHARE = 0.25
REFINING_REAL_CONVERSATIONS = 1800


class AdaptedLinear(nn.Module):
    def __init__(self, base: dict[str, Tensor], sources: list[str], is_trained: bool) -> None:
        super().__init__()
        self.weight = torch.cat([base[f"{source}.weight"] for source in sources])
        self.bias = torch.cat([base[f"{source}.bias"] for source in sources])
        outputs, inputs = self.weight.shape
        self.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5) if is_trained else None
        self.up = nn.Parameter(torch.zeros(outputs, RANK)) if is_trained else None

    def forward(self, states: Tensor) -> Tensor:
        result = functional.linear(states, self.weight, self.bias)
        if self.down is None or self.up is None:
            return result
        return result.addmm_(states @ self.down.t(), self.up.t())


def normalise(states: Tensor, base: dict[str, Tensor], name: str) -> Tensor:
    return functional.layer_norm(
        states, [WIDTH], base[f"{name}.LayerNorm.weight"], base[f"{name}.LayerNorm.bias"], 1e-12
    )


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], number: int) -> None:
        super().__init__()
        self.base, self.name, is_trained = base, f"encoder.layer.{number}", number >= FROZEN_LAYERS
        attention = [f"{self.name}.attention.self.{part}" for part in ("query", "key", "value")]
        self.qkv = AdaptedLinear(base, attention, is_trained)
        self.attention_output = AdaptedLinear(base, [f"{self.name}.attention.output.dense"], is_trained)
        self.intermediate = AdaptedLinear(base, [f"{self.name}.intermediate.dense"], is_trained)
        self.output = AdaptedLinear(base, [f"{self.name}.output.dense"], is_trained)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """`mask` says which tokens belong to one comment, in each row of comments that are packed end to end."""
        packed = self.qkv(states).view(len(mask), -1, 3, ATTENTION_HEADS, WIDTH // ATTENTION_HEADS)
        query, key, value = packed.permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).reshape(-1, WIDTH)
        states = normalise(states + self.attention_output(attended), self.base, f"{self.name}.attention.output")
        return normalise(
            states + self.output(functional.gelu(self.intermediate(states))), self.base, f"{self.name}.output"
        )


class EncoderEmbedder(nn.Module):
    """A sentence's vector is the mean of its tokens' states. lib/features/radar/encoder/model.ts computes the same."""

    def __init__(self, base_folder: Path, pieces: list[int]) -> None:
        super().__init__()
        self.base = load_file(base_folder / "model.safetensors")
        self.words = self.base.pop("embeddings.word_embeddings.weight")[pieces]
        self.layer = nn.ModuleList(Layer(self.base, number) for number in range(LAYERS))
        tokenizer = load_tokenizer(base_folder, pieces)
        self.tokenise = cache(lambda text: tokenizer.encode(text, add_special_tokens=False).ids or [UNKNOWN])

    def tokens_of(self, text: Text, is_training: bool) -> list[list[int]]:
        """The tokens before the sentences, those of each sentence, and those after them."""
        sentences: list[list[int]] = [self.tokenise(sentence) for sentence in text["sentences"]]
        if sum(map(len, sentences)) > MAX_TOKENS:
            sentences = [tokens[: MAX_TOKENS // len(sentences)] for tokens in sentences]
        while is_training and sum(map(len, sentences)) > MAX_TRAINING_TOKENS:
            # The longest sentence loses a token from its middle, so that each keeps how it starts and ends.
            at = max(range(len(sentences)), key=lambda each: len(sentences[each]))
            middle = len(sentences[at]) * 2 // 3
            sentences[at] = sentences[at][: middle - 1] + sentences[at][middle:]
        return [[START, *self.tokenise(f"{text['position']}:")], *sentences, [END]] if sentences else []

    def forward(self, texts: list[Text]) -> Tensor:
        sentence_numbers = itertools.count(1)
        comments: list[list[tuple[int, int, int, int]]] = []
        for number, text in enumerate(texts, 1):
            parts = self.tokens_of(text, self.training)
            sentences = [next(sentence_numbers) if 0 < at < len(parts) - 1 else 0 for at in range(len(parts))]
            tokens = [(token, sentence) for part, sentence in zip(parts, sentences, strict=True) for token in part]
            comments.append([(token, position, number, sentence) for position, (token, sentence) in enumerate(tokens)])

        # Packing comments into rows of one length wastes far less than padding each to the longest.
        length = max(64, *map(len, comments))
        rows: list[list[tuple[int, int, int, int]]] = []
        for comment in sorted(comments, key=len, reverse=True):
            row = next((each for each in rows if len(each) + len(comment) <= length), None)
            if row is None:
                rows.append(list(comment))
            else:
                row += comment
        packed = torch.tensor([row + [(END, 0, 0, 0)] * (length - len(row)) for row in rows])
        ids, positions, comment_of, sentence_of = packed.unbind(2)

        states = self.words[ids] + self.base["embeddings.position_embeddings.weight"][positions]
        states = normalise(states + self.base["embeddings.token_type_embeddings.weight"][0], self.base, "embeddings")
        states = states.view(-1, WIDTH)
        mask = comment_of[:, None, :, None] == comment_of[:, None, None, :]
        for layer in self.layer:
            states = layer(states, mask)
        sums = states.new_zeros(next(sentence_numbers), WIDTH).index_add(0, sentence_of.flatten(), states)
        return sums[1:] / sentence_of.flatten().bincount()[1:, None]


def train_encoder(
    names: Names,
    training: list[Conversation],
    validation: list[Conversation],
    probe: list[Conversation],
    folder: Path,
    base_folder: Path,
    refined_folder: Path | None,
) -> None:
    made_up = [each for each in training if each["source"] in ("example", "translated")]
    real = [each for each in training if each["source"] == "real"]
    heads = Heads(names, WIDTH, HEAD_WIDTH)
    if refined_folder:
        adapter = load_file(refined_folder / "encoder-adapter.safetensors")
        pieces = adapter.pop("vocabulary").tolist()
        embedder = EncoderEmbedder(base_folder, pieces)
        embedder.load_state_dict(adapter)
        # The file also holds the commitment heads, which are fitted afresh afterwards.
        stored = load_file(refined_folder / "encoder-heads.safetensors")
        heads.load_state_dict({name: stored[name].t() for name in heads.state_dict()})
        epochs = [made_up + random.sample(real, min(len(real), REFINING_REAL_CONVERSATIONS))]
    else:
        pieces = choose_pieces(base_folder, training)
        embedder = EncoderEmbedder(base_folder, pieces)
        # Training ends on the best labels: those of two passes, and the made-up conversations, which alone have tags.
        epochs = [training, training, real + made_up * 2]

    model = Classifier(embedder, heads, names)
    share = REFINING_RATE_SHARE if refined_folder else 1
    optimiser = torch.optim.AdamW(
        [
            {"params": embedder.parameters(), "lr": ADAPTER_LEARNING_RATE * share},
            {"params": heads.parameters(), "lr": HEADS_LEARNING_RATE * share},
        ],
        fused=True,
    )

    def size_of(conversation: Conversation) -> int:
        return sum(len(part) for text in conversation["texts"] for part in embedder.tokens_of(text, True))

    def save() -> str:
        tensors = {**embedder.state_dict(), "vocabulary": torch.tensor(pieces, dtype=torch.int32)}
        save_file(tensors, folder / "encoder-adapter.safetensors")
        save_heads(model, probe, folder / "encoder-heads.safetensors", {}, {})
        return "saved"

    batches = [batch for epoch in epochs for batch in in_batches(shuffled(epoch), size_of, TOKENS_PER_BATCH)]
    fit(model, optimiser, batches, save)
    print(validate(model, validation))
