"""The JSON that the API takes and gives. OpenAPI's description is made from these."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictInt

from tarjam.segment import Concern, Kind
from tarjam.server import limits

Pieces = Annotated[
    list[StrictInt | str], Field(description="Text, and each placeholder as its index in `marks`.")
]
Revision = Annotated[
    int, Field(ge=0, lt=2**63, description="Of the correction that you saw; 0 if there was none.")
]


class Error(BaseModel):
    error: str


class Languages(BaseModel):
    source: str = Field(max_length=50, description="A language code, or `auto`.", examples=["en"])
    target: str = Field(max_length=50, examples=["ar"])
    system: str | None = Field(None, max_length=200, description="If several have these languages.")
    api_key: str | None = None


class TextRequest(Languages):
    q: str | list[str] = Field(examples=["Let $f$ be a continuous function."])
    format: Literal["text", "html"] = "text"
    alternatives: int = Field(0, ge=0, le=limits.ALTERNATIVES)


class Suggestion(Languages):
    q: str
    s: str = Field(description="The better translation of `q`.")


class Detected(BaseModel):
    language: str
    confidence: float


class Doubt(BaseModel):
    kind: Concern = Field(
        description="`meaning`: it may assert something else. `garbled`: hard to read."
    )
    reason: str
    source: str = Field(description="The sentence in doubt.")
    translation: str


class TextAnswer(BaseModel):
    translatedText: str | list[str]
    alternatives: list[str] | list[list[str]] | None = None
    doubts: list[Doubt] | list[list[Doubt]] | None = Field(None, description="If there are any.")
    detectedLanguage: Detected | list[Detected] | None = None


class FileAnswer(BaseModel):
    translatedFileUrl: str


class Language(BaseModel):
    code: str
    name: str
    targets: list[str]


class System(BaseModel):
    name: str
    source: str
    target: str
    notations: list[str] = Field(description="Empty unless the target is Arabic.")


class Overview(BaseModel):
    systems: list[System]
    engine: str
    formats: list[str]
    sandbox: bool = Field(description="Whether PDFs can be made.")
    limits: dict[str, int]


class Document(BaseModel):
    id: str
    name: str
    system: str
    notation: str
    digits: str
    uploaded: datetime
    status: Literal["stored", "waiting", "translating", "done", "failed"]
    progress: float = Field(description="From 0 to 1.")
    error: str | None
    sentences: int | None = None
    latex: bool | None = None
    learns: bool | None = Field(None, description="Whether corrections change similar sentences.")
    notes: list[str] = []


class Mark(BaseModel):
    kind: Kind
    source: str
    mathml: str | None


class Sentence(BaseModel):
    index: int
    file: str
    line: int
    source: Pieces
    marks: list[Mark]
    translation: Pieces
    unknown: list[str]
    doubts: list[Doubt]
    corrected: bool
    revision: int


class Sentences(BaseModel):
    total: int
    sentences: list[Sentence]


class Run(BaseModel):
    change: Literal["same", "new", "gone"]
    pieces: Pieces


class Alternative(BaseModel):
    translation: Pieces
    differences: list[Run] = Field(description="From the sentence's present translation.")


class Edit(BaseModel):
    translation: Pieces | None = Field(description="null withdraws the correction.")
    revision: Revision


class NewCorrection(BaseModel):
    system: str | None = Field(None, max_length=200)
    source: str = Field(description="One sentence, with `$...$` for formulae.")
    translation: str | None = Field(description="null withdraws the correction.")
    revision: Revision = 0


class Correction(BaseModel):
    source: str
    translation: str | None
    revision: int
    saved: datetime
