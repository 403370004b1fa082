"""The phrase-based engine's work on one sentence, as text and tables."""

import math
from collections.abc import Iterator

from rich.table import Table

from tarjam.core.errors import TarjamError
from tarjam.engines.phrase.engine import PhraseEngine
from tarjam.languages.moses import unescape
from tarjam.languages.sentences import split_sentences, with_margins
from tarjam.segment import Segment, as_written
from tarjam.smt.decode.decoder import Decoder
from tarjam.smt.decode.features.vector import OWN_FEATURES
from tarjam.smt.decode.hypotheses import Hypothesis, Phrase
from tarjam.smt.decode.ini import Ini, numbers, read_ini
from tarjam.smt.decode.loading import load_decoder, places, stored_settings
from tarjam.store.models import INI
from tarjam.tex.inline import read_line
from tarjam.translator.translator import Translator

_SCORES = ("p(s|t)", "lex(s|t)", "p(t|s)", "lex(t|s)")


def explain(translator: Translator, text: str, runners_up: int) -> Iterator[str | Table]:
    if not isinstance(engine := translator.engine, PhraseEngine):
        raise TarjamError("Only the phrase-based engine over words can explain a sentence.")
    ini = read_ini(translator.model.folder / INI)
    decoder = load_decoder(ini, stored_settings(ini))
    sentences = map(with_margins, split_sentences(read_line(text), engine.source.language))
    if not (cores := [core for _, core, _ in sentences if core]):
        raise TarjamError("There are no words to explain. Give a sentence, in quotation marks.")
    for core in cores:
        yield _outcome(translator, core)
        question = engine.question(core)
        tokens = enumerate(question.sentence.tokens)
        yield "Tokens: " + " ".join(f"{at}:{unescape(token)}" for at, token in tokens)
        ((hypotheses,),) = decoder.decode([question.request], runners_up + 1)
        if hypotheses:
            yield _phrases(hypotheses[0], question.sentence.tokens, decoder)
            yield _features(hypotheses[0], ini, decoder)
            yield _runners_up(hypotheses)


def _outcome(translator: Translator, core: Segment) -> str:
    ((used,),) = translator.translate_segments([core])
    ((searched,),) = translator.engine.translate_segments([core])
    lines = [f"Source: {as_written(core)}", f"Translation: {as_written(used.pieces)}"]
    if used.pieces != searched.pieces:
        lines.append(f"That is from the memory. The engine gives: {as_written(searched.pieces)}")
    return "\n".join([*lines, *(f"Doubt: {doubt.reason}" for doubt in used.doubts)])


def _phrases(best: Hypothesis, tokens: list[str], decoder: Decoder) -> Table:
    table = _table(
        "Phrases of the best hypothesis", "span", "source", "target", "links", "from", *_SCORES
    )
    for phrase, entry in zip(best.phrases, best.entries, strict=True):
        scores = decoder.table.entries.scores[entry, : len(_SCORES)].tolist() if entry >= 0 else []
        table.add_row(
            f"{phrase.start}-{phrase.end - 1}",
            unescape(" ".join(tokens[phrase.start : phrase.end])),
            unescape(" ".join(phrase.words)),
            " ".join(f"{source}-{target}" for source, target in sorted(phrase.links)),
            _origin(best, phrase, entry),
            *(f"{math.exp(score):.3f}" for score in scores),
        )
    return table


def _origin(best: Hypothesis, phrase: Phrase, entry: int) -> str:
    if entry >= 0:
        return "phrase table"
    return "copied (OOV)" if phrase.is_unknown else best.batch.options[~entry].origin


def _features(best: Hypothesis, ini: Ini, decoder: Decoder) -> Table:
    table = _table("Features", "feature", "values", "weights", "score")
    own = {name: slice(place, place + 1) for name, place in OWN_FEATURES.items()}
    for name, place in (places(ini) | own).items():
        values, weights = best.features[place], decoder.weights[place]
        shown = (numbers(vector.round(3).tolist()) for vector in (values, weights))
        table.add_row(name, *shown, f"{values @ weights:.3f}")
    table.add_row("total", "", "", f"{best.score:.3f}")
    return table


def _runners_up(hypotheses: list[Hypothesis]) -> Table:
    table = _table("Hypotheses, as the search leaves them", "rank", "score", "tokens")
    for rank, hypothesis in enumerate(hypotheses, 1):
        table.add_row(str(rank), f"{hypothesis.score:.3f}", unescape(" ".join(hypothesis.words)))
    return table


def _table(title: str, *headings: str) -> Table:
    return Table(*headings, title=title, title_justify="left", box=None, pad_edge=False)
