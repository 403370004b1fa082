"""One language of a system: the way from its prose to a model's tokens."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from tarjam.core import files
from tarjam.languages.english.editing import Edited
from tarjam.languages.english.rewriting import rewrite
from tarjam.languages.english.treebank import Parse
from tarjam.languages.moses import escape, unescape
from tarjam.languages.placeholders import class_of
from tarjam.languages.preprocessor import Preprocessor
from tarjam.languages.table import language
from tarjam.languages.tokeniser import Tokeniser
from tarjam.segment import Kind, Mark, Piece, Segment

if TYPE_CHECKING:
    from tarjam.languages.english.parser import Parser

PARSER = "parser"  # a folder beside the file of the sides
_FORMAT = 1


@dataclass
class Sentence:
    """As `tokeniser.Words`, but token by token."""

    tokens: list[str] = field(default_factory=list)
    written: list[Piece] = field(default_factory=list)
    glued: list[bool] = field(default_factory=list)
    unspoken: list[tuple[int, Mark]] = field(default_factory=list)
    parse: Parse | None = None

    def after(self, change: Edited) -> "Sentence":
        """Return the sentence with its marks and spacing moved along with the tokens."""
        if change.origins is None:
            return Sentence(self.tokens, self.written, self.glued, self.unspoken, change.parse)
        origins = list(zip(change.tokens, change.origins, strict=True))
        return Sentence(
            change.tokens,
            [unescape(token) if at is None else self.written[at] for token, at in origins],
            [at is not None and self.glued[at] for _, at in origins],
            [(change.places[place], mark) for place, mark in self.unspoken],
            change.parse,
        )


def tokeniser_for(code: str, other_code: str) -> Tokeniser:
    # A lone Latin letter is a symbol where one of the languages could not use it as a word.
    ours, theirs = language(code), language(other_code)
    return Tokeniser(ours, letters_are_symbols=ours.is_latin != theirs.is_latin)


class Side:
    def __init__(self, preprocessor: Preprocessor, other_language: str) -> None:
        self.preprocessor, self.language = preprocessor, language(preprocessor.language)
        self.tokeniser = tokeniser_for(preprocessor.language, other_language)
        self.crosses_scripts = self.language.script != language(other_language).script
        self.parser: Parser | None = None

    def analysed(
        self,
        sentences: Sequence[Sentence],
        kept: Callable[[Sentence], Iterable[int]] = lambda _: (),
    ) -> list[Sentence]:
        """Parse sentences, and rewrite what the target language says in another way.

        `kept` gives the gaps between a sentence's tokens that rewriting must leave as they are.
        """
        if not self.parser:
            return list(sentences)
        edges = [
            [*kept(s), *(at for at, m in s.unspoken if m.kind is not Kind.SILENT)]
            for s in sentences
        ]
        changes = rewrite(self.parser.parse, [s.tokens for s in sentences], edges)
        return [sentence.after(change) for sentence, change in zip(sentences, changes, strict=True)]

    def sentence(self, segment: Segment) -> Sentence:
        words, sentence, first_token = self.tokeniser.words(segment), Sentence(), []
        for place, (word, written) in enumerate(zip(words.words, words.written, strict=True)):
            tokens = self.preprocessor.tokens(word, opens_sentence=place == 0)
            first_token.append(len(sentence.tokens))
            sentence.tokens += tokens
            sentence.written += [written] if len(tokens) == 1 else [t.strip("+") for t in tokens]
            sentence.glued += [words.glued[place]] + [True] * (len(tokens) - 1)
        first_token.append(len(sentence.tokens))
        sentence.unspoken = [(first_token[place], mark) for place, mark in words.unspoken]
        return sentence

    def term(self, text: str) -> list[str]:
        """Return the tokens of a term that is to be written exactly as given."""
        words = self.tokeniser.words((text,))
        return [
            token
            for word, written in zip(words.words, words.written, strict=True)
            for token in (
                [escape(str(written))] if class_of(word) else self.preprocessor.tokens(word)
            )
        ]


def save_sides(path: Path, source: Preprocessor, target: Preprocessor) -> None:
    files.write_stamped(path, _FORMAT, {"source": source.as_json(), "target": target.as_json()})


def load_sides(path: Path) -> tuple[Side, Side]:
    stored = files.read_stamped(path, _FORMAT)
    source, target = Preprocessor(**stored["source"]), Preprocessor(**stored["target"])
    sides = Side(source, target.language), Side(target, source.language)
    if path.with_name(PARSER).exists():
        from tarjam.languages.english.parser import Parser  # brings in Numba

        sides[0].parser = Parser.load(path.with_name(PARSER))
    return sides
