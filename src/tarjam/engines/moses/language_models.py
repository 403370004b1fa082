"""Language models from KenLM's lmplz and from IRSTLM."""

import re
from contextlib import suppress
from pathlib import Path

from tarjam.config.moses import Install
from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import TarjamError
from tarjam.engines.moses.programs import find, run, scratch_folder

_NOT_A_NUMBER = re.compile(rb"\t-(?:inf|nan)\n")


def estimate_with(tool: str, install: Install, text: Text, order: int, arpa: Path) -> None:
    with scratch_folder() as folder:
        scanning.write(folder / "text", text)
        if tool == "lmplz":
            options = ["-o", str(order), "-S", "15%", "-T", str(folder), "--discount_fallback"]
            run([find(install, "lmplz"), *options], folder, folder / "text", arpa)
            return
        lines = files.read_lines(folder / "text")
        files.write_lines(folder / "text", (f"<s> {line} </s>" for line in lines))
        # Improved shift-beta is IRSTLM's approximation of modified Kneser-Ney.
        command = [str(find(install, "tlm")), "-tr=text", f"-n={order}", "-ps=no", "-oarpa=lm.arpa"]
        with suppress(TarjamError):
            run([*command, "-lm=msb"], folder)
            if not _NOT_A_NUMBER.search(content := files.read_bytes(folder / "lm.arpa")):
                files.write_chunks(arpa, [content])
                return
        # Its discounts can fail, or leave a context nothing to back off with.
        run([*command, "-lm=wb"], folder)
        files.write_chunks(arpa, [files.read_bytes(folder / "lm.arpa")])
