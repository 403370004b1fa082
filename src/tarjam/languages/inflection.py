"""What a language tells the inflection model: the forms of a word, each with its attributes."""

from enum import IntEnum
from typing import NamedTuple, Protocol

# A form has a bit for each of its attributes. A language gives them their meanings.
ATTRIBUTES = 24


class Role(IntEnum):
    """What the source word that is linked to it makes a target word likely to be."""

    OTHER = 0
    NOUN = 1
    MODIFIER = 2  # a noun that describes another, or the second word for one noun
    ADJECTIVE = 3
    VERB = 4


def role_of(tag: str) -> Role:
    return ROLES.get(tag, Role.OTHER)


ROLES = {"NOUN": Role.NOUN, "ADJ": Role.ADJECTIVE, "VERB": Role.VERB}  # by part of speech


class Category(IntEnum):
    FIXED = 0
    NOUN = 1
    PREPOSITION = 2
    VERB = 3
    ADJECTIVE = 4
    PRO_FORM = 5  # a pronoun, demonstrative, relative, copula or numeral
    SUFFIX = 6


class Form(NamedTuple):
    token: str
    attributes: int
    agreement: int = 0  # what another word needs to know of this one: its gender and number
    spelling: str = ""  # if it is written with marks that a token lacks


class Paradigm(NamedTuple):
    category: Category
    lemma: str
    forms: list[Form]  # the word itself is among them
    preposition: str = ""  # that a verb takes


class Amount(IntEnum):
    """What the source says of how many a word stands for. A numeral's token does not show it."""

    ANY = 0
    NOT_TWO = 1  # nothing in the sentence speaks of two things
    SEVERAL = 2  # and the word translates a plural
    FEW = 3  # after a numeral that ends in 03 to 10
    MANY = 4  # in 11 to 99
    HUNDREDS = 5

    @classmethod
    def of(cls, number: int) -> "Amount":
        if number < 3:
            return cls.ANY
        return cls.HUNDREDS if number % 100 < 3 else cls.FEW if number % 100 < 11 else cls.MANY


class Paradigms(Protocol):
    def fitting(self, paradigm: Paradigm, token: str, amount: Amount) -> list[Form]:
        """Return the forms that suit an amount, of which there is at least one."""

    def of(self, token: str, role: Role) -> Paradigm: ...
