"""What a model says of itself: the settings of its config that translating needs.

The file holds the config's other settings too, as a record of how the model was made.
"""

from typing import Literal, NotRequired, TypedDict

# Under each file's name: its size, its time and a digest of its content.
Fingerprint = dict[str, list[int | str]]


class BackendSettings(TypedDict):
    decode: str


class MosesSettings(TypedDict, total=False):
    root: str | None
    tools: list[str]


class NeuralSettings(TypedDict):
    beam: int
    rescore: bool
    hypotheses: int


class TransliterationSettings(TypedDict):
    nbest: int
    rerank: bool
    split_prefixes: bool
    respell: bool


class Manifest(TypedDict):
    source: str
    target: str
    engine: str
    unit: Literal["word", "character"]
    macros: dict[str, str]
    backends: BackendSettings
    moses: MosesSettings
    neural: NeuralSettings
    transliterate: TransliterationSettings
    terms: NotRequired[str | None]
    trained_from: NotRequired[Fingerprint]  # once the model is published
