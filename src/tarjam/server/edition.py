"""A loaded model with a system's own terms, and how corrections change those."""

from collections.abc import Callable
from dataclasses import replace

from tarjam.adapt.terms import ChangedTerm, TermFinder
from tarjam.engines.phrase.engine import PhraseEngine
from tarjam.engines.phrase.glossary import Entries, Glossary
from tarjam.languages.regions import regional_terms
from tarjam.segment import Segment, context_of
from tarjam.store.models import Model
from tarjam.store.post_edits import PostEdit, PostEdits
from tarjam.store.saved_terms import SavedTerm, SavedTerms
from tarjam.tex.fitting import sentence_key
from tarjam.translator.translator import Translator

Load = Callable[[Model], Translator]


class Edition:
    """Once it is in service, only the engine's thread may call it."""

    def __init__(self, model: Model, load: Load, store: PostEdits, terms: SavedTerms) -> None:
        self.translator, self._terms = load(model), terms
        self.translator.memory.corrections = store
        engine, chat = self.translator.engine, self.translator.chat
        if chat:
            chat.corrections = lambda: [(edit.source, edit.target) for edit in store.in_general()]
            engine = chat.fallback
        self.finder = TermFinder(engine, model.folder) if isinstance(engine, PhraseEngine) else None
        self.glossary = engine.glossary if isinstance(engine.glossary, Glossary) else None
        self._given = self._given_terms(self.glossary) if self.glossary else None
        self._entries: dict[str | None, Entries] = {}  # by region
        self._entered = terms.all
        # Loads the kernels, the sentence splitter and the tokeniser now, not during a request.
        sample = ("It is a sum. It's (a+b)/2, e.g. 3.5.",)
        (shown, *_), *_ = engine.translate_segments([sample], 2)
        if self.finder:
            self.finder.find(sample, shown.pieces, ("other",))

    def _regional(self, glossary: Glossary, region: str | None) -> Entries:
        languages = self.translator.source, self.translator.target
        return glossary.entries_of(regional_terms(*languages, region) if region else ())

    def _given_terms(self, glossary: Glossary) -> Entries:
        """Return the terms of the config and of --glossary, which hold in every region."""
        regional = self._regional(glossary, self.translator.region).terms
        own = (entry for key, entry in glossary.entries.terms.items() if regional.get(key) != entry)
        return glossary.entries_of((term, one) for term, senses in own for one in senses)

    def use_terms(self, region: str | None) -> None:
        if not (glossary := self.glossary) or not self._given:
            return
        if self._entered is not self._terms.all:
            self._entries, self._entered = {}, self._terms.all
        if region not in self._entries:
            regional = self._regional(glossary, region or self.translator.region)
            self._entries[region] = (
                regional | self._given | glossary.entries_of(self._terms.pairs())
            )
        glossary.entries = self._entries[region]

    def learn(self, edit: PostEdit, region: str | None) -> None:
        """Keep the terms that a sentence taught and still has, and add those that it changes."""
        if not (finder := self.finder) or context_of(edit.source):
            return
        sentence = sentence_key(edit.source)
        own = [term for term in self._terms.all if term.sentence == sentence]
        kept = [t for t in own if t.is_chosen or finder.is_in(t.translation, edit.target)]
        self._terms.change([term for term in own if term not in kept], [])
        if not edit.target:
            return
        self.use_terms(region)
        found = finder.find(edit.source, self._shown(edit.source), edit.target)
        known = {(term.source, term.translation) for term in kept}
        new = [
            SavedTerm(t.source, t.translation, self._may_hold(t), edit.author, sentence, t.replaces)
            for t in found
            if (t.source, t.translation) not in known
        ]
        self._terms.change([], new)

    def _shown(self, source: Segment) -> Segment:
        return self.translator.uncorrected([source])[0][0].pieces

    def _may_hold(self, found: ChangedTerm) -> bool:
        """A lesson never overrules a person's choice, nor goes back to a replaced word."""
        assert self.glossary and self._given
        if self.glossary.fault(found.source, found.translation):
            return False
        if self.glossary.entries_of([found[:2]]).terms.keys() & self._given.terms.keys():
            return False
        earlier = [t for t in self._terms.all if t.source.casefold() == found.source.casefold()]
        is_settled = any(
            t.is_chosen and (t.active or t.translation == found.translation) for t in earlier
        )
        goes_back = any(t.active and t.replaces == found.translation for t in earlier)
        return found.is_sure and not is_settled and not goes_back

    def choose(self, source: str, translation: str | None, active: bool, author: str) -> None:
        """Set a term by hand, or with no translation delete it."""
        earlier = [t for t in self._terms.all if t.source.casefold() == source.casefold()]
        if translation is None:
            return self._terms.change(earlier, [])
        same = [term for term in earlier if term.translation == translation]
        term = same[-1] if same else SavedTerm(source, translation, author=author)
        # Undoing one lesson leaves the others, so that the one before it holds again.
        others = [t for t in earlier if t in same or (active and t.is_chosen)]
        self._terms.change(others, [replace(term, active=active, is_chosen=True)])
