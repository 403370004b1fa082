"""A public translation model: fetched, converted for CTranslate2, and run."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import ctranslate2
import transformers

from tarjam.core import files
from tarjam.core.errors import InputError, TarjamError
from tarjam.engines.plain_text import PlainText
from tarjam.engines.vetting import Prompt
from tarjam.languages.sides import Side
from tarjam.segment import Segment

_FACTS, _CONVERTED, _TOKENISER = "pretrained.json", "ctranslate2", "tokeniser"
_FORMAT = 1
# Others, such as NLLB and mBART, are told their languages in ways of their own.
_FAMILIES = ("marian", "t5", "mt5")
# OPUS-MT names a language in three letters where a model can write several.
_THREE_LETTERS = {"ar": "ara", "fr": "fra", "ta": "tam", "he": "heb"}
LONGEST = 250  # subwords; these models were trained on sentences, and cut longer text short
_BATCH_SUBWORDS = 1024


def _from_pretrained(kind: Any, name: str) -> Any:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return kind.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise TarjamError(
            f"Cannot load the model {name}: {cause}\nSet pretrained: in the config to a Hugging "
            "Face name that can be reached, or to a folder. A model's own code is never run."
        ) from None


def load_original(name: str) -> tuple[Any, Any]:
    """Return transformers' model and tokeniser."""
    family = _from_pretrained(transformers.AutoConfig, name).model_type
    if family not in _FAMILIES:
        raise TarjamError(
            f"{name} is a {family} model. Choose one of these kinds: {', '.join(_FAMILIES)}."
        )
    kinds = transformers.AutoModelForSeq2SeqLM, transformers.AutoTokenizer
    return _from_pretrained(kinds[0], name), _from_pretrained(kinds[1], name)


def prefix_for(model: Any, tokeniser: Any, source: str, target: str) -> str:
    """Return what must come before a sentence for the model to write the target language."""
    source, target = source[:3].rstrip("-_"), target[:3].rstrip("-_")
    tasks = getattr(model.config, "task_specific_params", None) or {}
    if task := tasks.get(f"translation_{source}_to_{target}"):
        return task.get("prefix", "")
    tags = {token for token in tokeniser.get_vocab() if token.startswith(">>")}
    for code in (target, _THREE_LETTERS.get(target)):
        if f">>{code}<<" in tags:
            return f">>{code}<< "
    if model.config.model_type != "marian" or any(tag.endswith("<<") for tag in tags):
        raise TarjamError(
            f"This model does not say how to ask it for {source} to {target}. Choose another, "
            "or give the words that begin each request as neural.prefix."
        )
    return ""


def convert(model: Any, tokeniser: Any, prefix: str, quantise: bool, folder: Path) -> None:
    original = folder / "original"
    model.save_pretrained(original)
    for place in (original, folder / _TOKENISER):
        tokeniser.save_pretrained(place)
    converter = ctranslate2.converters.TransformersConverter(str(original), trust_remote_code=False)
    converter.convert(str(folder / _CONVERTED), quantization="int8" if quantise else "float32")
    shutil.rmtree(original)
    files.write_stamped(folder / _FACTS, _FORMAT, {"prefix": prefix})


def plain_text(source: Side, tokeniser: Any) -> PlainText:
    @lru_cache(1 << 16)
    def can_spell(word: str) -> bool:
        return tokeniser.unk_token_id not in tokeniser.encode(word, add_special_tokens=False)

    return PlainText(source, can_spell)


def _on_best_device(folder: Path, subword: str) -> Any:
    # CTranslate2 looks for its own version of cuBLAS only at the first product, and torch may
    # have brought another.
    with suppress(RuntimeError):
        if ctranslate2.get_cuda_device_count():
            model = ctranslate2.Translator(str(folder), device="cuda")
            model.translate_batch([[subword] * 2], max_decoding_length=1)
            return model
    return ctranslate2.Translator(str(folder), device="cpu")


class Pretrained:
    def __init__(self, folder: Path, source: Side, beam: int) -> None:
        self.prefix = files.read_stamped(folder / _FACTS, _FORMAT)["prefix"]
        self._tokeniser = _from_pretrained(transformers.AutoTokenizer, str(folder / _TOKENISER))
        self._text, self._beam = plain_text(source, self._tokeniser), beam
        try:
            self._model = _on_best_device(folder / _CONVERTED, self._tokeniser.eos_token)
        except RuntimeError:
            raise InputError(folder / _CONVERTED, None, files.DAMAGED) from None

    def prompt(self, core: Segment) -> Prompt | None:
        prompt = self._text.prompt(core)
        return prompt if len(self._subwords(prompt.line)) <= LONGEST else None

    def _subwords(self, line: str) -> list[str]:
        return self._tokeniser.convert_ids_to_tokens(self._tokeniser.encode(self.prefix + line))

    def search(self, lines: Sequence[str], count: int) -> list[list[tuple[float, str]]]:
        width, tokeniser = max(count, self._beam), self._tokeniser
        sources = list(map(self._subwords, lines))
        results = self._model.translate_batch(
            sources,
            max_batch_size=_BATCH_SUBWORDS,
            batch_type="tokens",
            beam_size=width,
            num_hypotheses=width,
            max_decoding_length=min(3 * max(map(len, sources), default=0) + 10, 2 * LONGEST),
            disable_unk=True,
            return_scores=True,
            return_end_token=True,
        )
        # One that never ended is cut short, or is going round in circles.
        return [
            [
                (score, tokeniser.convert_tokens_to_string(subwords[:-1]))
                for score, subwords in zip(result.scores, result.hypotheses, strict=True)
                if subwords[-1:] == [tokeniser.eos_token]
            ]
            for result in results
        ]
