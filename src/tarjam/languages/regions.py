"""The terms in which one region's textbooks differ from the corpus."""

from pathlib import Path

from tarjam.core import files
from tarjam.core.errors import TarjamError
from tarjam.languages.table import base_code, language


def regions_of(source: str, target: str) -> list[str]:
    return list(language(target).regions) if base_code(source) == "en" else []


def check_region(source: str, target: str, region: str) -> None:
    if not (regions := regions_of(source, target)):
        raise TarjamError(f"There are no regional terms for {source} to {target}. Leave terms out.")
    if region not in regions:
        raise TarjamError(f"There are no terms of {region}. Choose from {', '.join(regions)}.")


def regional_terms(source: str, target: str, region: str) -> list[tuple[str, str]]:
    check_region(source, target, region)
    if region == language(target).regions[0]:
        return []
    path = Path(__file__).with_name("terms") / f"{base_code(target)}-{region}.tsv"
    return [
        (term, ours) for term, _, ours in (line.partition("\t") for line in files.read_lines(path))
    ]
