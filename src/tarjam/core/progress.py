"""Telling the user how far a long job has come."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import parent_process

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from tarjam.core.parallel import unwatched

# Standard output is for translations and tables.
console = Console(stderr=True, markup=False, highlight=False)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[float], None]]:
    """Away from a terminal, or beside other stages, a bar is one line."""
    is_alone = threading.current_thread() is threading.main_thread() and not parent_process()
    if not (console.is_terminal and is_alone):
        console.print(description, soft_wrap=True)
        yield unwatched
        return
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True) as bars:
        bar = bars.add_task(description, total=None)
        yield lambda share: bars.update(bar, total=1, completed=share)
