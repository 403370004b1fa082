"""Finding the files that a document needs beside its text: figures, styles, bibliographies."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from tarjam.documents.document import Rendering
from tarjam.documents.latex.includes import expand_name
from tarjam.documents.latex.reading import Reading
from tarjam.documents.latex.tree import Tree, folded
from tarjam.tex.groups import COMMENT

# Any argument or option may name a file, since any package may read one.
_NAME = re.compile(r"(?<=[{=,])[^{}=,\[\]\r\n$]{1,200}(?=[},\]])|(?<=\{\{)[^{}\r\n]{1,200}\}\.\w+")
_SEARCH_PATH = re.compile(r"\\(?:graphicspath|svgpath)\s*\{((?:\s*\{[^{}]*\})*)")
_FOLDER = re.compile(r"\{([^{}]*)\}")
_SUPPORT = (".sty", ".cls", ".clo", ".cfg", ".def", ".fd", ".bst", ".bbx", ".cbx", ".lbx", ".ist")
# A name without a suffix is only taken for a file of a kind that TeX looks for by itself.
_PICTURES = (".pdf", ".png", ".jpg", ".jpeg", ".eps", ".ps", ".mps", ".svg", ".pdf_tex")
_IMPLIED = (*_SUPPORT, *_PICTURES, ".bib", ".ttf", ".otf")
_SETTINGS = (".ttf", ".otf", ".tfm", ".pfb", ".map", ".enc", ".ldf", ".dbx", ".xdy", "latexmkrc")
_COMPUTED = re.compile(r"\\include(?:graphics|pdf)\*?\s*(?:\[[^\]]*\])?\s*\{([^{}\\#]+)[\\#]")
_WORD = re.compile(r"[^\s{}\[\]()=,;\"'\\/%]+")
_MOST_FOLDERS = 10_000  # that are tried for \graphicspath


def find_assets(reading: Reading, folder_files: Sequence[str] = ()) -> list[str]:
    """With the files of a whole folder, those count too that it may reach in ways not followed."""
    tree = reading.tree
    folders = {tree.home} | {posixpath.dirname(name) for name in tree.sources}
    names: set[str] = set()
    for source in tree.sources.values():
        names.update(_NAME.findall(re.sub(r"(?m)^[ \t]*%.*", "", source.text)))
    paths = (path for source in tree.sources.values() for path in _SEARCH_PATH.findall(source.text))
    searched = {expand_name(reading, folder) for path in paths for folder in _FOLDER.findall(path)}
    below = (posixpath.join(folder, name) for name in sorted(searched) for folder in folders)
    folders |= {posixpath.normpath(f) for f in islice(below, _MOST_FOLDERS) if tree.listing(f)}

    found = {file for files in tree.listing(tree.home).values() for file in files}
    found = {file for file in found if file.endswith(_SUPPORT)}
    stem = posixpath.splitext(tree.main)[0]
    found.update(tree.find(posixpath.basename(stem), [tree.home], (".bbl",)))
    for written in names:
        if "\\" in written and "/" not in written and written.strip() not in reading.definitions:
            continue
        name = re.sub(r"#\d", "*", expand_name(reading, written))
        if "*" in name and "/" not in name:
            continue
        for folder in folders:
            for file in tree.matching(name, folder) + tree.matching(
                f"{name}-eps-converted-to", folder
            ):
                in_full = folded(posixpath.basename(file)) == folded(posixpath.basename(name))
                hidden = any(part.startswith(".") for part in file.split("/"))
                if (in_full or file.lower().endswith(_IMPLIED)) and not hidden:
                    found.add(file)
    texts = [source.text for source in tree.sources.values()] if folder_files else []
    found.update(_within_reach(tree.root, texts, folder_files))
    # The style files of a notation are an earlier translation's, and no part of the document.
    found = {file for file in found if not posixpath.basename(file).startswith("tarjam-")}
    return sorted(found - tree.sources.keys() - {f"{stem}.pdf"})


def named_files(rendering: Rendering, folder: Path) -> list[str]:
    """Return the files of a folder that a rendering may read, such as an added figure."""
    texts = [
        own.decode(errors="replace") for own in rendering.files.values() if isinstance(own, bytes)
    ]
    words = {name.strip() for text in texts for name in _NAME.findall(text)}
    tree = Tree(folder, rendering.main)
    named = (
        tree.find(word, [tree.home], ("", ".tex", *_IMPLIED)) for word in words if "*" not in word
    )
    return sorted({file for files in named for file in files if "/." not in f"/{file}"})


def _within_reach(root: Path, texts: list[str], files: Sequence[str]) -> Iterator[str]:
    """Yield the styles and fonts, and the files whose names the code has, or begins to spell."""
    support = [name for name in files if name.lower().endswith((*_SUPPORT, *_SETTINGS))]
    yield from support
    texts += [(root / n).read_text("latin-1") for n in support if n.endswith(_SUPPORT)]
    code = re.sub(rf"{COMMENT}[^\n]*", "", "\n".join(texts))
    words = set(map(folded, _WORD.findall(code)))
    arguments = {folded(posixpath.basename(name.strip())) for name in _NAME.findall(code)}
    starts = tuple(folded(start) for start in _COMPUTED.findall(code))
    for file in files:
        name = folded(posixpath.basename(file))
        stem, suffix = posixpath.splitext(name)
        is_spelt = stem in arguments or name.startswith(starts) or folded(file).startswith(starts)
        if (suffix and name in words) or (suffix in _IMPLIED and is_spelt):
            yield file
