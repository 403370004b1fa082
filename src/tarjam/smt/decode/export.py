"""Writing the text files that a moses.ini names, from their compiled forms."""

from pathlib import Path

from tarjam.core import files
from tarjam.smt.decode.compiled import compiled_form, note_origin
from tarjam.smt.decode.ini import LANGUAGE_MODEL, PHRASE_TABLE, REORDERING, Ini
from tarjam.smt.decode.loading import load_language_model
from tarjam.smt.ngram.arpa import arpa_chunks
from tarjam.smt.phrases.table import PhraseTable
from tarjam.smt.phrases.text import write_tables


def export(ini: Ini) -> list[Path]:
    """Return the phrase table and the LMs. A file that is there already stays as it is."""
    (table,) = map(ini.file_of, ini.having(PHRASE_TABLE))
    if not table.exists():
        write_tables(PhraseTable.load(compiled_form(table)), table.parent)
        note_origin([table, *map(ini.file_of, ini.having(REORDERING))])
    lms = {ini.file_of(lm): int(lm.arguments["order"]) for lm in ini.having(LANGUAGE_MODEL)}
    for arpa, order in lms.items():
        if not arpa.exists():
            files.write_chunks(arpa, arpa_chunks(load_language_model(arpa).table(order)))
            note_origin([arpa])
    return [table, *lms]
