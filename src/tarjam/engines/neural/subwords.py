"""A SentencePiece vocabulary over tokens, in which each placeholder stays whole."""

import io
from collections.abc import Sequence
from pathlib import Path

import sentencepiece

from tarjam.core import files
from tarjam.core.arrays.ragged import Ragged
from tarjam.core.errors import InputError
from tarjam.engines.neural.numbering import RESERVED

UNKNOWN, START, END = 0, 1, 2  # as SentencePiece numbers them

_SAMPLE = 1_000_000


class Subwords:
    def __init__(self, path: Path) -> None:
        self._model = sentencepiece.SentencePieceProcessor()
        try:
            self._model.load_from_serialized_proto(files.read_bytes(path))
        except RuntimeError:
            raise InputError(path, None, files.DAMAGED) from None

    @classmethod
    def learn(cls, lines: Sequence[str], size: int, path: Path) -> "Subwords":
        sample, model = lines[:: len(lines) // _SAMPLE + 1], io.BytesIO()
        letters = len(set().union(*sample))
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(sample),
            model_writer=model,
            model_type="bpe",
            vocab_size=max(size, letters + len(RESERVED) + END + 2),
            hard_vocab_limit=False,
            character_coverage=1.0,
            normalization_rule_name="identity",
            split_by_unicode_script=False,  # or a clitic would lose its +
            user_defined_symbols=[f"▁{token}" for token in RESERVED],
            minloglevel=2,
        )
        files.write_chunks(path, [model.getvalue()])
        return cls(path)

    def __len__(self) -> int:
        return len(self._model)

    def can_spell(self, token: str) -> bool:
        return UNKNOWN not in self._model.encode(token)

    def numbers(self, lines: Sequence[str]) -> Ragged:
        return Ragged.of(self._model.encode(list(lines), add_eos=True))

    def line(self, numbers: list[int]) -> str:
        return self._model.decode(numbers)

    def pieces(self, numbers: list[int]) -> list[str]:
        """Return subwords for display, with a dot before one that continues a token."""
        pieces = self._model.id_to_piece(numbers)
        return [piece[1:] if piece[0] == "▁" else f"·{piece}" for piece in pieces[:-1]] + ["(end)"]
