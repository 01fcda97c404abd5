"""What `src/workers/python.ts` offers to Python."""

from collections.abc import Awaitable, Callable
from typing import Any

def install(module: str) -> bool:
    """Download and unpack the part that holds a top-level module, if there is one."""

def publish(message: str) -> None:
    """Send a message of the language server's to the editor."""

def plain(value: object) -> Any:
    """Return a value as JavaScript's own data."""

def graphviz() -> Awaitable[Callable[[str], str]]: ...
def paint(job: Any) -> Awaitable[Any]: ...
