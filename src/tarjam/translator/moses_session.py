"""One run of `tarjam decode`: tokenised lines in, Moses's output and n-best list out."""

import io
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.smt.decode.decoder import Decoder
from tarjam.smt.decode.markup import read_markup
from tarjam.smt.decode.moses_output import MosesOutput
from tarjam.smt.decode.request import Request

_BLOCK = 1 << 22


@dataclass
class Session:
    decoder: Decoder
    output: MosesOutput
    xml: str = "pass-through"
    threads: int | None = 1
    listed: int = 0  # hypotheses in each n-best list
    distinct: bool = False
    mbr_size: int = 0  # 0 for the model's best
    mbr_scale: float = 1.0
    verbosity: int = 0

    def run(
        self, source: io.BufferedIOBase, name: str, best: BinaryIO | None, lists: BinaryIO | None
    ) -> None:
        started, count = time.perf_counter(), 0
        wanted = max(self.listed, self.mbr_size, 1)
        for lines in _waiting_lines(source, name):
            requests = (
                self._request(line, name, number) for number, line in enumerate(lines, count + 1)
            )
            for batch in self.decoder.decode(requests, wanted, self.distinct, self.threads):
                for hypotheses in batch:
                    if not hypotheses:
                        problem = (
                            "no translation keeps to this markup. Check for spans that overlap."
                        )
                        raise InputError(name, count + 1, problem)
                    chosen = hypotheses[0]
                    if self.mbr_size:
                        from tarjam.smt.tune.mbr import least_risky

                        chosen = least_risky(hypotheses[: self.mbr_size], self.mbr_scale)
                    if best:
                        best.write(f"{self.output.best(chosen)}\n".encode())
                    for hypothesis in hypotheses[: self.listed] if lists else ():
                        assert lists
                        lists.write(f"{self.output.listed(count, hypothesis)}\n".encode())
                    if self.verbosity > 1:
                        print(self.output.listed(count, chosen), file=sys.stderr)
                    count += 1
            for stream in filter(None, (best, lists)):
                stream.flush()
        if self.verbosity:
            seconds = time.perf_counter() - started
            print(f"Translated {count:,} lines in {seconds:.3f} s", file=sys.stderr)

    def _request(self, line: str, name: str, number: int) -> Request:
        try:
            return read_markup(line, self.xml, self.decoder.table.entries.scores.shape[1])
        except ValueError as error:
            raise InputError(name, number, str(error)) from None


def _waiting_lines(source: io.BufferedIOBase, name: str) -> Iterator[list[str]]:
    """Yield the lines that have arrived, so that a script may wait for each answer."""
    done = 0
    while block := source.read1(_BLOCK):
        block += b"" if block.endswith(b"\n") else source.readline()
        try:
            lines = files.split_lines(files.decode(block, name))
        except InputError as error:
            raise InputError(name, done + (error.line or 0), error.problem) from None
        done += len(lines)
        yield lines
