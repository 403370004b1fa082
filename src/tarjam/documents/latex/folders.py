"""A folder or an archive: its main document, and any other that stands beside it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tarjam.core.errors import InputError
from tarjam.core.scratch import TemporaryFolder
from tarjam.documents.document import Note, ReadOptions, Rendering, Style
from tarjam.documents.latex import archives
from tarjam.documents.latex.document import LatexDocument
from tarjam.documents.latex.tree import Tree, all_files, find_documents
from tarjam.segment import Segment

_SHOWN = 5


def read(path: Path, options: ReadOptions) -> LatexDocument:
    scratch = None if path.is_dir() else TemporaryFolder()
    root = scratch.path if scratch else path
    if scratch:
        archives.unpack(path, root)
        while len(entries := list(root.iterdir())) == 1 and entries[0].is_dir():
            root = entries[0]
    files = list(all_files(root))
    document = Folder(root, find_documents(root, files, path), options, files)
    document.scratch = scratch
    return document


class Folder(LatexDocument):
    """The main document's passages come first."""

    def __init__(self, root: Path, mains: Sequence[str], options: ReadOptions, files: list[str]):
        super().__init__(Tree(root, mains[0]), options, files)
        self._own = len(self.passages)
        # Each other document, with the number here of each passage that is not in a shared file.
        self.others: list[tuple[LatexDocument, dict[int, int]]] = []
        read = set(self.tree.sources)
        for name in mains[1:]:
            if name in read:
                continue
            try:
                other = LatexDocument(Tree(root, name), options, files)
            except InputError as error:
                self.notes.append(Note(name, error.line or 1, f"left out, as {error.problem}"))
                continue
            own = [at for at, passage in enumerate(other.passages) if passage.file not in read]
            self.others.append((other, {at: n for n, at in enumerate(own, len(self.passages))}))
            self.passages += [other.passages[at] for at in own]
            self.notes += [note for note in other.notes if note.file not in read]
            read |= other.tree.sources.keys()

    @property
    def inputs(self) -> list[Path]:
        return [self.tree.root / name for name in self._files or ()]

    def lines_of(
        self, translations: Sequence[Segment], style: Style
    ) -> dict[int, tuple[str, range]]:
        return super().lines_of(translations[: self._own], self._own_style(style))

    def render(self, translations: Sequence[Segment], style: Style) -> Rendering:
        whole = super().render(translations[: self._own], self._own_style(style))
        files, report = dict(whole.files), list(whole.report)
        for other, numbers in self.others:
            own = [
                translations[numbers[at]] if at in numbers else passage.segment
                for at, passage in enumerate(other.passages)
            ]
            doubts = {at: style.doubts[n] for at, n in numbers.items() if n in style.doubts}
            part = other.render(own, replace(style, doubts=doubts))
            # A translation wins over a copy that another document only points to.
            files = {**part.files, **files} | {
                name: part.files[name] for name in part.files if isinstance(files.get(name), Path)
            }
            report += [f"{part.main} is a document of its own, and is translated too", *part.report]
        if unused := self.unused(files):
            listed = ", ".join(unused[:_SHOWN]) + ", ..." * (len(unused) > _SHOWN)
            report.append(f"Not copied, since no document uses them: {listed}")
        return replace(whole, files=files, report=report)

    def _own_style(self, style: Style) -> Style:
        return replace(style, doubts={at: d for at, d in style.doubts.items() if at < self._own})
