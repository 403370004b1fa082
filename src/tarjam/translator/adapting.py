"""Adding a domain's text to a system, if it helps, and taking it back."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, cast

from rich.console import Console
from rich.table import Table

from tarjam.config import Config, Corpus
from tarjam.core import files
from tarjam.core.errors import TarjamError
from tarjam.core.project import System
from tarjam.corpus.read import Pair
from tarjam.pipeline.adaptation.domain import DOMAIN_DEV, FEWEST_TO_JUDGE
from tarjam.pipeline.adaptation.material import Material, Reader, own_pairs
from tarjam.pipeline.adaptation.plan import CHOICE, DOMAIN, SLACK, Chosen, quality, scores_of
from tarjam.pipeline.corpora import cleaner_for, read_part
from tarjam.pipeline.corrections import with_corrections
from tarjam.pipeline.runner import exclusively, run_stages
from tarjam.pipeline.stage import AnyStage, in_order
from tarjam.pipeline.train import config_of, plan_model, summary, train
from tarjam.store import additions as stored
from tarjam.store.additions import Addition, additions_folder, with_additions
from tarjam.store.manifest import Manifest
from tarjam.store.models import Model, restore_previous, stored_pairs, write_pairs
from tarjam.translator.translator import Translator, trained_model


class Given(NamedTuple):
    corpora: Sequence[Path]
    translations: Sequence[Path] = ()  # one for each of the corpora, which are then documents
    dev: Sequence[Path] = ()
    test: Sequence[Path] = ()
    side: str | None = None


class Change(NamedTuple):
    name: str
    pairs: int
    before: dict[str, float]
    after: dict[str, float]

    @property
    def gain(self) -> float:
        return quality(self.after) - quality(self.before)


def adapt(system: System, given: Given, out: Console) -> None:
    config = config_of(system)
    with exclusively(system):
        additions = stored.read_additions(system)
        present = with_corrections(with_additions(config, system), system)
        known, usual_dev = own_pairs(present, system)
        material = _read(config, system, known, given)
        tests = [(path.name, _not_added(config, path, material)) for path in given.test]
        tests += [(part[0].name, read_part(config, part)) for part in config.parts(config.test)]
        out.print("\n".join(material.remarks))
        earlier = trained_model(system)
        name = _name_of(material)
        if any(addition.folder == name for addition in additions):
            train(system, Console(quiet=True))  # in case the run that added it was cut short
            out.print(f"{system.name} has this text already.")
            return
        additions.append(Addition(name, material.names, earlier.folder.name))
        # A dev set that was drawn from the corpus would be drawn anew from a larger one.
        pinned = usual_dev if material.pairs and not config.dev else []
        with _copied(additions_folder(system) / name, material, pinned):
            adapted = with_corrections(with_additions(config, system, additions), system)
            stage, model = plan_model(adapted, system)
            ran = run_stages([stage], config)
            out.print(summary(in_order([stage]), ran), "")
            is_judged = stored.is_adapted_by_methods(config, system)
            own, usual = _on_dev(earlier, model, [stage] * is_judged, material, usual_dev)
            on_test = [_change(name, pairs, earlier, model) for name, pairs in tests if pairs]
            out.print(_table([*filter(None, [own, usual]), *on_test]))
            if is_judged and not _helps(own, usual):
                raise TarjamError(
                    f"This text does not help on dev, so {system.name} stays as it was. Check that "
                    "the text is sound, or judge it on pairs of its own domain with --dev."
                )
        stored.write_additions(system, additions)
        train(system, Console(quiet=True))
    out.print(f"{system.name} is adapted. `adapt --rollback` brings the earlier model back.")


def roll_back(system: System, out: Console) -> None:
    with exclusively(system):
        if not (additions := stored.read_additions(system)):
            raise TarjamError(f"Nothing has been added to {system.name}, so nothing is undone.")
        last = additions.pop()
        stored.write_additions(system, additions)
        is_kept = (system.models / last.earlier_model).is_dir()
        if is_kept and Model.current(system).folder.name != last.earlier_model:
            restore_previous(system)
        else:
            train(system, out)
    out.print(f"{system.name} no longer has {', '.join(last.given)}.")
    out.print(
        f"The copy of its text stays in {additions_folder(system) / last.folder}", soft_wrap=True
    )


def _read(config: Config, system: System, known: list[Pair], given: Given) -> Material:
    reader = Reader(config, known)
    if not given.translations:
        reader.read(given.corpora, given.side)
    elif len(given.translations) != len(given.corpora):
        raise TarjamError("Give one --translation for each --corpus, in the same order.")
    for original, translation in zip(given.corpora, given.translations, strict=False):
        reader.read_translated(original, translation)
    reader.read_dev(given.dev)
    material = reader.material
    if not stored.is_adapted_by_methods(config, system) and (
        material.source or material.dev or (material.target and config.unit == "word")
    ):
        raise TarjamError(
            "Only the phrase-based engine over words uses such text, or --dev. Give pairs alone."
        )
    return material


def _not_added(config: Config, test: Path, material: Material) -> list[Pair]:
    """Return the test pairs that the new text lacks, since the others would flatter it."""
    pairs = [pair for part in config.parts([Corpus(path=test)]) for pair in read_part(config, part)]
    added = cleaner_for(config)
    added.hold_out([*material.pairs, *zip(material.target, material.target, strict=True)])
    unseen = [pair for pair in pairs if not any(map(added.is_held_out, pair))]
    if seen := len(pairs) - len(unseen):
        material.remarks.append(f"{test.name}: {seen:,} not scored, as the new text has them")
    return unseen


def _name_of(material: Material) -> str:
    content = json.dumps([material.pairs, material.source, material.target, material.dev])
    return hashlib.sha256(content.encode()).hexdigest()[:12]


@contextmanager
def _copied(folder: Path, material: Material, usual_dev: list[Pair]) -> Iterator[None]:
    """Copy the text to where later training will find it. A new copy goes if the block fails."""
    is_new = not folder.exists()
    with files.creating(folder) as scratch:
        for stem, pairs in ((stored.PAIRS, material.pairs), (stored.USUAL_DEV, usual_dev)):
            if pairs:
                write_pairs(scratch / stem, pairs)
        for name, lines in (
            (stored.SOURCE_TEXT, material.source),
            (stored.TARGET_TEXT, material.target),
            (stored.DEV, ["\t".join(pair) for pair in material.dev]),
        ):
            if lines:
                files.write_lines(scratch / name, lines)
    for path in folder.iterdir():
        files.flush(path)
    try:
        yield
    except BaseException:
        if is_new:
            shutil.rmtree(folder)
        raise


def _on_dev(
    earlier: Model, model: Model, goals: list[AnyStage], material: Material, usual_dev: list[Pair]
) -> tuple[Change | None, Change | None]:
    """Score the domain's new dev pairs and the usual ones, with a model that has seen neither."""
    own, name = material.dev, "dev of the domain"
    for found in in_order(goals):
        if found.name == DOMAIN and not own:
            # The earlier model has learned those that were held out of earlier additions.
            new = set(material.pairs)
            own = [pair for pair in stored_pairs(found.folder / DOMAIN_DEV) if pair in new]
            name = "held out of the new pairs"
        if found.name == CHOICE:
            tuned = cast(Chosen, found.report)["tuned"]
            model = Model(found.root / tuned, _without_rescoring(model))
    return (
        _change(name, own, earlier, model) if own else None,
        _change("dev", usual_dev, earlier, model) if usual_dev else None,
    )


def _without_rescoring(model: Model) -> Manifest:
    return {**model.manifest, "neural": {**model.manifest["neural"], "rescore": False}}


def _helps(own: Change | None, usual: Change | None) -> bool:
    if own and own.pairs >= FEWEST_TO_JUDGE:
        return own.gain > 0
    return usual is None or usual.gain > -SLACK


def _change(name: str, pairs: list[Pair], earlier: Model, later: Model) -> Change:
    # The engines alone: a model's exact matches include the pairs that were held out.
    before, after = (scores_of(Translator(model).engine, pairs) for model in (earlier, later))
    return Change(name, len(pairs), before, after)


def _table(changes: Sequence[Change]) -> Table:
    metrics = ("BLEU", "chrF")
    headings = [heading for name in metrics for heading in (f"{name} before", "after")]
    table = Table("scored on", "pairs", *headings, box=None, pad_edge=False)
    for column in table.columns[1:]:
        column.justify = "right"
    for name, pairs, *sides in changes:
        cells = (f"{side[metric]:.1f}" for metric in metrics for side in sides)
        table.add_row(name, f"{pairs:,}", *cells)
    return table
