"""The `neural` section of a config."""

from pydantic import Field

from tarjam.config.schema import Section


class Neural(Section):
    # Training ends at whichever of these three comes first.
    minutes: float = Field(60, gt=0, allow_inf_nan=False)
    epochs: int = Field(100, ge=1)
    patience: int = Field(4, ge=1)  # checks in a row that are no better on dev

    # The transformer and the GRU.
    vocabulary: int = Field(4000, ge=100, le=100_000)  # subwords in each language
    width: int = Field(256, ge=32, le=2048, multiple_of=32)
    layers: int = Field(3, ge=1, le=24)  # in the transformer's encoder, and in its decoder
    dropout: float = Field(0.2, ge=0, le=0.9)
    batch: int = Field(2000, ge=1)  # subwords a side, padding included

    beam: int = Field(4, ge=1, le=64)

    # The pretrained model.
    prefix: str | None = None  # begins each request; None takes it from the model's files
    quantise: bool = False  # to 8 bits: faster and smaller, but the translations change
    fine_tuning_rate: float = Field(1e-4, gt=0, le=0.1)

    # The continuous-space LM.
    rescore: bool = False
    order: int = Field(5, ge=2, le=16)
    window: int = Field(7, ge=0, le=21)  # source words that it also sees
    hypotheses: int = Field(100, ge=2, le=2000)
