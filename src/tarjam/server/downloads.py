"""Handing over what a translation wrote: one file as it is, several as a ZIP."""

import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from starlette.background import BackgroundTask
from starlette.responses import FileResponse

from tarjam.core.errors import TarjamError
from tarjam.core.scratch import TemporaryFolder
from tarjam.documents.formats import stem
from tarjam.server.refusal import Refusal
from tarjam.translator.documents import Report

NOTES_HEADER = "Tarjam-Notes"
_HEADER_BYTES = 3_000  # proxies commonly refuse more than 4 kB of headers
_HEADER_NOTES = 50
# A sentence that advises an option of the command.
_ADVICE = re.compile(r"(?<=\. )[A-Z][^.]* --([a-z]+)[^.]*\.")
_CURES = {"root": "Upload the folder that holds both as a ZIP.", "system": "Choose another system."}
_UNSAFE = re.compile(r'[\x00-\x1f\x7f\ud800-\udfff<>:"|?*]|^[.\s-]+')
_NAME_BYTES = 150
_PLAIN = "application/octet-stream"


class Scratch(TemporaryFolder):
    def __init__(self) -> None:
        super().__init__()
        self.output = self.path / "output"
        self.output.mkdir()


@dataclass(frozen=True)
class Download:
    scratch: Scratch
    path: Path
    notes: Sequence[str]

    def response(self, then_remove: bool) -> FileResponse:
        shown = min(len(self.notes), _HEADER_NOTES)
        while len(header := json.dumps(self._first_notes(shown))) > _HEADER_BYTES:
            shown -= 1
        return FileResponse(
            self.path,
            filename=self.path.name,
            media_type="application/pdf" if self.path.suffix == ".pdf" else _PLAIN,
            headers={NOTES_HEADER: header},
            background=BackgroundTask(self.scratch.cleanup) if then_remove else None,
        )

    def _first_notes(self, count: int) -> list[str]:
        notes = [note if len(note) <= 400 else f"{note[:400]}..." for note in self.notes[:count]]
        rest = len(self.notes) - count
        return [*notes, f"... and {rest:,} more, at download/notes"] if rest else notes


def packed(
    report: Report, scratch: Scratch, upload: Path, target: str, first: Sequence[str] = ()
) -> Download:
    notes = [*first, *map(str, report.restored), *map(for_the_page, report.remarks)]
    if pdf := report.pdf:
        # In a tree the main file keeps its name, and the PDF would pass for the original's.
        name = f"{pdf.stem.removesuffix(f'.{target}')}.{target}.pdf"
        return Download(scratch, pdf.rename(pdf.with_name(name)), notes)
    if len(report.written) == 1:
        return Download(scratch, report.main, notes)
    archive = scratch.path / f"{stem(upload)}.{target}.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for path in report.written:
            zipped.write(path, path.relative_to(scratch.output))
    return Download(scratch, archive, notes)


def upload_name(given: str | None) -> str:
    """Return a name that is safe on any disk, with the extension that was given."""
    name = _UNSAFE.sub("_", PureWindowsPath(given or "").name).strip()
    return name.encode()[-_NAME_BYTES:].decode(errors="ignore") or "_"


def for_the_page(message: str) -> str:
    return _ADVICE.sub(lambda advice: _CURES.get(advice[1], advice[0]), message)


@contextmanager
def speaking_of(*folders: Path) -> Iterator[None]:
    """Refuse a faulty document under its own name, without the server's folders."""
    try:
        yield
    except TarjamError as error:
        # What was written in a scratch folder is of no use to the client.
        message = re.sub(r"^Wrote .*?, but could", "Could", str(error))
        for folder in folders:
            message = re.sub(re.escape(str(folder)) + r"[/\\]?", "", message)
        raise Refusal(400, for_the_page(message)) from None
