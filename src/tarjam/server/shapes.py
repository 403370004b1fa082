"""The JSON that the API takes and gives. OpenAPI's description is made from these."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictInt

from tarjam.segment import Concern, Kind
from tarjam.server import limits
from tarjam.server.finding import Filter

Pieces = Annotated[
    list[StrictInt | str], Field(description="Text, and each placeholder as its index in `marks`.")
]
Revision = Annotated[
    int, Field(ge=0, lt=2**63, description="Of the correction that you saw; 0 if there was none.")
]
Author = Annotated[str, Field(max_length=200, description="A name for others to see.")]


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


class Sample(BaseModel):
    q: str
    api_key: str | None = None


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
    regions: list[str] = Field(description="Whose terms can be chosen.")
    terms: str | None = Field(description="The region that the server was started with.")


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
    terms: str | None
    uploaded: datetime
    status: Literal["stored", "waiting", "translating", "done", "failed"]
    progress: float = Field(description="From 0 to 1.")
    error: str | None
    sentences: int | None
    reviewed: int
    first_unreviewed: int | None = None
    is_whole: bool = Field(True, description="Whether all the files that it reads were uploaded.")
    takes_formulae: bool | None = None
    chat: str | None = Field(None, description="The model that can be asked about a sentence.")
    latex: bool | None = None
    learns: bool | None = Field(None, description="Whether corrections change similar sentences.")
    notes: list[str] = []


class Settings(BaseModel):
    notation: str | None = Field(None, max_length=50)
    digits: str | None = Field(None, max_length=50)
    terms: str | None = Field(None, max_length=50)


class Mark(BaseModel):
    kind: Kind
    source: str
    mathml: str | None
    printed: str | None = Field(description="MathML in the document's notation, if that differs.")
    image: str | None = Field(description="The data URL of what was cut from a PDF.")


Shown = Annotated[
    list[StrictInt | str | Mark], Field(description="As `source`, with any added formula in full.")
]


class Version(BaseModel):
    translation: Shown | None = Field(description="null for a withdrawal.")
    revision: int
    author: str
    saved: datetime


class Term(BaseModel):
    source: str
    translation: str
    active: bool
    author: str
    sentence: str = Field(description="The one that taught it, if any.")
    replaces: str


class NewTerm(BaseModel):
    system: str | None = Field(None, max_length=200)
    source: str = Field(max_length=200)
    translation: str | None = Field(max_length=200, description="null deletes the term.")
    active: bool = True
    author: Author = ""


class About(BaseModel):
    """What a catalogue says of an entry."""

    context: str
    comments: list[str]
    form: str = Field(description="Which plural form this is.")
    earlier: str = Field(description="The translation of a fuzzy entry.")


class Sentence(BaseModel):
    index: int
    first: int = Field(
        description="The index of its first occurrence, which shares its corrections."
    )
    file: str
    line: int
    about: About | None
    source: Pieces
    marks: list[Mark]
    optional: int | None = Field(
        description="A placeholder that this plural form may put in words."
    )
    translation: Shown
    origin: str = Field(description="`engine`, `corpus`, `memory` or `correction`.")
    unknown: list[str]
    doubts: list[Doubt]
    corrected: bool
    reviewed: bool = Field(description="Corrected, and not only by search and replace.")
    revision: int
    author: str
    saved: datetime | None
    replaced: Version | None = Field(description="The asking author's, if another has replaced it.")
    taught: list[Term]


class Sentences(BaseModel):
    total: int = Field(description="Of those that match.")
    pages: list[tuple[int, int]] = Field(description="The first and last index of each.")
    counts: dict[str, int] = Field(description="For each filter, in the whole document.")
    sentences: list[Sentence]


class Run(BaseModel):
    change: Literal["same", "new", "gone"]
    pieces: Pieces


class Alternative(BaseModel):
    translation: Pieces
    differences: list[Run] = Field(description="From the sentence's present translation.")


class Match(BaseModel):
    source: str
    percent: int
    translation: Shown


class Answer(BaseModel):
    translation: Pieces


class Replacement(BaseModel):
    find: str = Field(min_length=1, max_length=200, description="Exactly as it is written.")
    replacement: str = Field(max_length=200)
    only: Filter = "all"
    author: Author = ""
    trial: bool = Field(False, description="Only count the sentences.")


class Reversal(BaseModel):
    revisions: list[int]
    author: Author = ""


class Changed(BaseModel):
    sentences: int
    revisions: list[int]


class Edit(BaseModel):
    translation: Pieces | None = Field(description="null withdraws the correction.")
    revision: Revision
    author: Author = ""


class NewCorrection(BaseModel):
    system: str | None = Field(None, max_length=200)
    source: str = Field(description="One sentence, with `$...$` for formulae.")
    translation: str | None = Field(description="null withdraws the correction.")
    revision: Revision = 0
    author: Author = ""


class Correction(BaseModel):
    source: str
    translation: str | None
    revision: int
    author: str
    saved: datetime
