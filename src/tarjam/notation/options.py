"""What a user may choose about the notation of formulae."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from tarjam.core.errors import TarjamError

CHOICES = {
    "notation": ("mixed", "mirrored", "alphabetic"),
    "digits": ("western", "eastern"),
    "preset": ("maghreb", "machrek"),
    "dialect": ("lualatex", "arabtex"),
    "encoding": ("utf-8", "iso-8859-6"),
}

PRESETS: dict[str, dict[str, Any]] = {
    "maghreb": {"notation": "mirrored", "digits": "western"},
    "machrek": {"notation": "alphabetic", "digits": "eastern"},
}


@dataclass(frozen=True)
class NotationOptions:
    """The default leaves formulae as they are. `choose` fills in what a preset implies."""

    notation: str = "mixed"
    digits: str = "western"
    letter_dots: bool = True
    function_dots: bool = True
    preset: str | None = None  # also selects the section of that name in the rules
    dialect: str = "lualatex"
    encoding: str = "utf-8"
    arabic_commands: bool = False
    rules: tuple[Path, ...] = ()  # laid over the built-in rules, in order

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            value = getattr(self, name)
            if value not in allowed and (name, value) != ("preset", None):
                raise TarjamError(f"There is no {name} {value!r}. Choose {' or '.join(allowed)}.")
        if self.encoding != "utf-8" and self.dialect != "arabtex":
            raise TarjamError("LuaLaTeX reads only UTF-8. Add --dialect arabtex for ISO-8859-6.")
        if self.arabic_commands and self.dialect == "arabtex":
            raise TarjamError("RyDArab has no Arabic command names. Drop --arabic-commands.")
        needs_arabic_letters = {
            "--no-letter-dots": not self.letter_dots,
            "--no-function-dots": not self.function_dots,
            "--arabic-commands": self.arabic_commands,
        }
        if self.rules and not self.changes_anything:
            raise TarjamError(
                "--notation-rules does nothing while formulae stay as they are. "
                "Add --notation mirrored or --notation alphabetic."
            )
        for flag, given in needs_arabic_letters.items():
            if given and not self.right_to_left:
                raise TarjamError(
                    f"{flag} does nothing in mixed notation, whose formulae stay in Latin "
                    "letters. Add --notation mirrored or --notation alphabetic."
                )

    @classmethod
    def choose(cls, **choices: Any) -> Self:
        """Return the options of `preset`, if given, under every choice that is not None."""
        given = {name: value for name, value in choices.items() if value is not None}
        return cls(**PRESETS.get(given.get("preset", ""), {}) | given)

    @property
    def right_to_left(self) -> bool:
        return self.notation != "mixed"

    @property
    def changes_anything(self) -> bool:
        return self.right_to_left or self.digits != "western" or self.dialect != "lualatex"
