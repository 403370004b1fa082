"""A trained system, ready to translate."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tarjam.core.project import CHAT_ENGINE, DEFAULT_ENGINE, Project, System
from tarjam.documents.catalogues.message import Message
from tarjam.documents.known import Entries, Known
from tarjam.engines.chat.settings import ChatSettings
from tarjam.engines.phrase.engine import PhraseEngine
from tarjam.engines.registry import load_engine
from tarjam.languages.regions import regional_terms
from tarjam.languages.table import language
from tarjam.meaning.choosing import CheckedEngine
from tarjam.notation.options import NotationOptions
from tarjam.segment import Doubt, Engine, Segment, Translation, by_rank
from tarjam.store.memory import TranslationMemory
from tarjam.store.models import GLOSSARY, MEMORY, Model, is_current, stored_pairs
from tarjam.store.post_edits import PostEdits, store_path
from tarjam.store.saved_terms import SavedTerms, terms_path

if TYPE_CHECKING:
    from tarjam.translator.documents import DocumentOptions, Report


class Answer(NamedTuple):
    text: str
    doubts: list[Doubt]

    @classmethod
    def of(cls, write: Callable[[list[Segment]], str], parts: Sequence[Translation]) -> "Answer":
        return cls(write([t.pieces for t in parts]), [doubt for t in parts for doubt in t.doubts])


class Translator:
    def __init__(
        self,
        model: Model,
        glossaries: Iterable[Path] = (),
        memories: Iterable[Path] = (),
        terms: str | None = None,
        chat: ChatSettings | None = None,
        saved_terms: Sequence[tuple[str, str]] = (),
    ) -> None:
        facts, glossaries, memories = model.manifest, list(glossaries), list(memories)
        self._glossaries, self._memories = glossaries, memories
        self.model = model
        self.source: str = facts["source"]
        self.target: str = facts["target"]
        self._languages = language(self.source), language(self.target)
        self.macros: dict[str, str] = facts["macros"]
        self.engine: Engine = load_engine(model)
        # The phrase-based engine runs the check inside its search.
        is_checked = isinstance(self.engine, PhraseEngine)
        self._checked: Engine = (
            self.engine if is_checked else CheckedEngine(self.engine, self.source, self.target)
        )
        identity = hashlib.sha256(f"{model.folder.name} {facts['backends']}".encode())
        self.chat = None
        if chat:
            from tarjam.engines.chat.loading import chat_engine

            self.chat = chat_engine(chat, self._checked, model)
            if chat.send != "none":
                self.engine = self._checked = self.chat
                identity.update(f"{chat.url} {chat.model} {chat.send}".encode())
        self.region: str | None = terms or facts.get("terms")
        if region := self.region:
            self.engine.glossary.add(pairs := regional_terms(self.source, self.target, region))
            identity.update(repr(pairs).encode())
            # The config's own glossary still wins.
            for stored in model.folder.rglob(f"{GLOSSARY}.source"):
                self.engine.glossary.add(stored_pairs(stored))
        if saved_terms:
            self.engine.glossary.add(saved_terms)
            identity.update(f"saved {saved_terms!r}".encode())
        for path in glossaries:
            self.engine.glossary.add(pairs := self._pairs(path))
            identity.update(f"glossary {pairs!r}".encode())
        self._identity = identity.hexdigest()
        self.memory = TranslationMemory(*self._languages, model.folder / MEMORY)
        if self.chat:
            self.chat.corrections = self._corrections
        for path in memories:
            self.memory.add(self._pairs(path, keeps_spaces=True))

    def _corrections(self) -> list[tuple[Segment, Segment]]:
        saved = self.memory.corrections
        return [(edit.source, edit.target) for edit in saved.in_general()] if saved else []

    @property
    def identity(self) -> str:
        """Changes whenever the translations might."""
        return hashlib.sha256(f"{self._identity} {self.memory.state}".encode()).hexdigest()

    @classmethod
    def load(
        cls,
        system: str | Path | None = None,
        *,
        engine: str = DEFAULT_ENGINE,
        workdir: str | Path | None = None,
        glossary: Iterable[str | Path] = (),
        memory: Iterable[str | Path] = (),
        terms: str | None = None,
        chat: ChatSettings | None = None,
        corrections: bool = True,
    ) -> "Translator":
        """Load a system by name or by its config's path, training it first if need be."""
        found = Project.find(workdir).system(system, engine)
        if engine == CHAT_ENGINE:
            chat = chat or ChatSettings.of(found)
        model = trained_model(found)
        own = SavedTerms(terms_path(found)).pairs() if corrections else []
        translator = cls(model, map(Path, glossary), map(Path, memory), terms, chat, own)
        if corrections:
            saved = PostEdits(store_path(found), translator.source, translator.target)
            translator.memory.corrections = saved
        return translator

    def _pairs(self, path: Path, keeps_spaces: bool = False) -> list[tuple[str, str]]:
        from tarjam.corpus.read import read_pairs

        return read_pairs(path, *self._languages, keeps_spaces)

    def translate(self, texts: Sequence[str]) -> list[str]:
        """Translate plain texts. Line breaks stay, and `$...$` is a formula."""
        return [best for (best,) in self.alternatives(texts, 1)]

    def alternatives(self, texts: Sequence[str], count: int) -> list[list[str]]:
        """Return up to `count` translations of each text, best first."""
        return [[answer.text for answer in ranked] for ranked in self.answers(texts, count)]

    def answers(self, texts: Sequence[str], count: int = 1) -> list[list[Answer]]:
        """As `alternatives`, but each translation comes with its doubts."""
        if isinstance(texts, str):
            raise TypeError("Give a list of texts, such as [text].")
        messages = [Message.of_prose(text) for text in texts]
        found = iter(self.translate_segments([s for m in messages for s in m.segments], count))
        results = []
        for message in messages:
            ranked = by_rank([next(found) for _ in message.segments])
            results.append([Answer.of(message.write, chosen) for chosen in ranked])
        return results

    def translate_file(
        self,
        path: str | Path,
        output: str | Path | None = None,
        *,
        notation: str = "mixed",
        digits: str = "western",
        pdf: bool = False,
        bilingual: bool = False,
        review: bool = False,
        force: bool = False,
        keep_edits: bool = False,
        trust: bool = False,
    ) -> "Report":
        """Translate a document as `tarjam translate` does, and say what was written."""
        from tarjam.translator.documents import translate_document

        options = replace(
            self.document_options(force, keep_edits),
            output=Path(output) if output else None,
            notation=NotationOptions.choose(notation=notation, digits=digits),
            pdf=pdf,
            bilingual=bilingual,
            review=review,
            trusted=trust,
        )
        return translate_document(Path(path), self, options)

    def document_options(self, force: bool = False, keep_edits: bool = False) -> "DocumentOptions":
        """Return the options of one run, as far as they come from the system."""
        from tarjam.core.guard import Guard
        from tarjam.translator.documents import DocumentOptions

        return DocumentOptions(
            self.source,
            self.target,
            guard=Guard([*self._glossaries, *self._memories], force),
            corrections=self.memory.corrections if keep_edits else None,
            known=self.known(),
            macros=self.macros,
            engine_id=self.identity,
            earlier_engines=self._earlier_identities,
        )

    def known(self, lists_drafts: bool = False) -> Known:
        """Return what a catalogue may take as reviewed."""
        return Known(lambda: self._reviewed, self.memory.correction, lists_drafts)

    @cached_property
    def _reviewed(self) -> Entries:
        from tarjam.corpus.read import read_entries

        found = (read_entries(path, *self._languages) for path in self._memories)
        entries = {key: forms for own in found for key, forms in own.items()}
        self.memory.note_contexts(key.source for key in entries if key.context)
        return entries

    def _earlier_identities(self) -> Iterable[str]:
        from tarjam.translator.revising.released import engine_ids

        given = (list(map(self._pairs, paths)) for paths in (self._glossaries, self._memories))
        glossaries, memories = given
        corrected = "".join(self.memory.state.partition(" ")[1:])
        return engine_ids(self.model.folder, glossaries, memories, corrected)

    def translate_segments(
        self, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        return self.memory.translate(self._checked, segments, count)

    def uncorrected(self, segments: Sequence[Segment], count: int = 1) -> list[list[Translation]]:
        """As `translate_segments`, as if no correction had been saved."""
        return self.memory.without_corrections().translate(self._checked, segments, count)


def trained_model(system: System) -> Model:
    if not is_current(system):
        from tarjam.core.progress import console
        from tarjam.pipeline.train import train

        console.print(f"Training {system.name} first.")
        train(system, console)
    return Model.current(system)
