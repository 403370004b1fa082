"""Corpora that a config names by address. Each is fetched once, into the user's cache."""

import hashlib
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from platformdirs import user_cache_path

from tarjam.core import files
from tarjam.core.errors import InputError, TarjamError
from tarjam.core.parallel import Progress

OPUS = "https://object.pouta.csc.fi"

_TIMEOUT = 30  # seconds of silence
_PARTIAL_CONTENT, _PAST_THE_END = 206, 416
_MOST_EXPANSION = 200  # text packs to about a third


def opus_url(corpus: str, version: str, languages: tuple[str, str]) -> str:
    return f"{OPUS}/OPUS-{corpus}/{version}/moses/{'-'.join(sorted(languages))}.txt.zip"


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str | None
    languages: tuple[str, str]

    @property
    def file(self) -> Path:
        """Where it is downloaded to, or put by hand."""
        key = hashlib.sha256(f"{self.url} {self.sha256}".encode()).hexdigest()[:12]
        name = PurePosixPath(unquote(urlsplit(self.url).path)).name.strip(".") or "corpus.tsv"
        return user_cache_path("tarjam") / "corpora" / key / name

    @property
    def parts(self) -> tuple[Path, ...]:
        """What training reads. These exist only once the download has been checked."""
        folder = self.file.parent / f"checked.{'-'.join(self.languages)}"
        if self.file.suffix.lower() == ".zip":
            return tuple(folder / f"{self.file.stem}.{code}" for code in self.languages)
        return (folder / self.file.name,)

    @property
    def is_ready(self) -> bool:
        return self.parts[0].exists()

    def prepare(self, progress: Progress) -> None:
        import filelock

        self.file.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(self.file.parent / ".lock"):
            if self.is_ready:
                return
            if not self.file.exists():
                self._fetch(progress)
            self._check()
            with files.creating(self.parts[0].parent) as folder:
                if len(self.parts) == 1:
                    shutil.copy(self.file, folder)
                else:
                    self._unpack(folder)

    def _fetch(self, progress: Progress) -> None:
        from http.client import HTTPException, IncompleteRead
        from urllib.error import HTTPError
        from urllib.request import Request, urlopen

        partial = self.file.with_name(f"{self.file.name}.part")
        have = partial.stat().st_size if partial.exists() else 0
        request = Request(self.url, headers={"Range": f"bytes={have}-"} if have else {})
        try:
            with urlopen(request, timeout=_TIMEOUT) as response:
                have *= response.status == _PARTIAL_CONTENT
                size = have + int(response.headers.get("Content-Length", 0))
                with partial.open("ab" if have else "wb") as out:
                    while chunk := response.read1(1 << 20):
                        have += out.write(chunk)
                        progress(have / max(size, have))
            if have < size:
                raise IncompleteRead(b"", size - have)
        except (OSError, HTTPException) as error:
            if not (isinstance(error, HTTPError) and error.code == _PAST_THE_END):
                cause = (
                    "the transfer broke off"
                    if isinstance(error, HTTPException)
                    else getattr(error, "reason", error)
                )
                raise TarjamError(
                    f"Cannot download {self.url}: {cause}. Run the command again to carry on, "
                    f"or fetch the file by hand and save it as {self.file}"
                ) from None
        partial.replace(self.file)

    def _check(self) -> None:
        with self.file.open("rb") as content:
            found = hashlib.file_digest(content, "sha256").hexdigest()
        if self.sha256 and found != self.sha256.lower():
            problem = (
                f"its SHA-256 is {found}, not {self.sha256}. "
                "Correct the config, or delete this file to fetch it again."
            )
            raise InputError(self.file, None, problem)

    def _unpack(self, folder: Path) -> None:
        try:
            with zipfile.ZipFile(self.file) as archive:
                for code, part in zip(self.languages, self.parts, strict=True):
                    found = [
                        m for m in archive.infolist() if m.filename.lower().endswith(f".{code}")
                    ]
                    if len(found) != 1:
                        problem = f"expected one file in it that ends in .{code}, not {len(found)}."
                        raise InputError(self.file, None, problem)
                    if found[0].file_size > _MOST_EXPANSION * self.file.stat().st_size:
                        problem = f"it unpacks to over {_MOST_EXPANSION} times its size."
                        raise InputError(self.file, None, problem)
                    with archive.open(found[0]) as packed, (folder / part.name).open("wb") as out:
                        shutil.copyfileobj(packed, out)
        except zipfile.BadZipFile:
            raise InputError(
                self.file, None, "this is not a whole zip file. Delete it to fetch it again."
            ) from None
