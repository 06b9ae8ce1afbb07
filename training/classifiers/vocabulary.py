"""Cuts the base model's vocabulary, which is four fifths of its size, to the pieces that comments are likely to use."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import wordfreq
from tokenizers import Tokenizer

from .data import Conversation

SPECIAL_PIECES = 4
# The pieces that are kept for each language. Any other language is spelled in shorter pieces, and read less well.
PIECES_PER_LANGUAGE = {
    **dict.fromkeys(["en", "de", "es", "fr", "pt", "ja", "zh", "tr", "ko", "ru", "pl"], 5500),
    **dict.fromkeys(["it", "nl", "uk"], 3000),
    **dict.fromkeys(["ar", "cs", "da", "el", "fa", "fi", "he", "hi", "hu", "id", "nb", "ro", "sv", "vi"], 1000),
}
WORDS_PER_LANGUAGE = 30_000
UNSPACED_LANGUAGES = ("ja", "zh", "ko")
MIN_USES_IN_TRAINING = 4


def load_tokenizer(base: Path, pieces: list[int] | None = None) -> Tokenizer:
    description = json.loads((base / "tokenizer.json").read_text(encoding="utf-8"))
    description.update(truncation=None, padding=None, added_tokens=[])
    # A comment that spells a special token, such as </s>, is read as text.
    for number, piece in enumerate(description["model"]["vocab"][:SPECIAL_PIECES]):
        piece[0] = f"special {number}"
    if pieces is not None:
        description["model"]["vocab"] = [description["model"]["vocab"][piece] for piece in pieces]
    return Tokenizer.from_str(json.dumps(description))


def choose_pieces(base: Path, conversations: list[Conversation]) -> list[int]:
    tokenizer = load_tokenizer(base)
    ids = tokenizer.get_vocab()
    kept = set(range(SPECIAL_PIECES))
    for language, count in PIECES_PER_LANGUAGE.items():
        frequencies = wordfreq.get_frequency_dict(language, "small")
        words = wordfreq.top_n_list(language, WORDS_PER_LANGUAGE, "small")
        weights: defaultdict[int, float] = defaultdict(float)
        for word in words:
            # A word also occurs at the start of a sentence, and in some scripts with no space before it.
            for form, share in ((word, 1.0), (word.capitalize(), 0.5 if language == "de" else 0.1)):
                for piece in tokenizer.encode(form, add_special_tokens=False).ids:
                    weights[piece] += frequencies[word] * share
            if language in UNSPACED_LANGUAGES and word in ids:
                weights[ids[word]] += frequencies[word]
        kept.update(sorted(weights, key=lambda piece: (-weights[piece], piece))[:count])

    sentences = [sentence for each in conversations for text in each["texts"] for sentence in text["sentences"]]
    uses = Counter(
        piece for encoded in tokenizer.encode_batch(sentences, add_special_tokens=False) for piece in encoded.ids
    )
    kept.update(piece for piece, count in uses.items() if count >= MIN_USES_IN_TRAINING)
    # With every letter of the alphabets, and the common emoji, no word in them is unknown.
    kept.update(
        piece
        for text, piece in ids.items()
        if len(text) == 1 and (ord(text) < 0x0E80 or 0x1E00 <= ord(text) < 0x3100 or ord(text) >= 0x1F000)
    )
    return sorted(kept)
