"""How a reader gives up: `read` turns the refusal into a document's one diagnostic."""

from matrixc.core.checks import TOO_LARGE, UNREADABLE
from matrixc.core.document import Document
from matrixc.core.source import Source, Span


class UnreadableError(Exception):
    """The file cannot be read safely. Without a `span`, the fault is the whole file's."""

    check = UNREADABLE

    def __init__(self, message: str, hint: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.span = span

    def document(self, path: str) -> Document:
        span = self.span or Source(path).start
        return Document(span.source, (), (self.check.at(span, self.message, hint=self.hint),))


class TooLargeError(UnreadableError):
    check = TOO_LARGE
