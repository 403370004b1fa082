"""The `transliterate` section of a config."""

from pydantic import Field

from tarjam.config.schema import Section


class Transliteration(Section):
    nbest: int = Field(10, ge=1, le=200)  # spellings of each word
    rerank: bool = True
    word_order: int = Field(3, ge=1, le=8)  # `lm.order` is the character model's
    split_prefixes: bool = True  # write a native article on a foreign stem in the target script
    respell: bool = False  # make pairs by writing target text in the source's letters
