"""The one kind of error that users are meant to read."""

from os import PathLike


class TarjamError(Exception):
    """Something that the user can put right. The message names the cause and the cure."""


class InputError(TarjamError):
    """A fault at a known place in a user's file."""

    def __init__(self, path: str | PathLike[str], line: int | None, problem: str) -> None:
        super().__init__(path, line, problem)
        self.path, self.line, self.problem = path, line, problem

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}, line {self.line}"
        return f"{place}: {self.problem}"
