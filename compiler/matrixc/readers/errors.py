"""The errors with which a reader refuses a file."""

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
        """Return an empty document that has this error as its only diagnostic."""
        span = self.span or Source(path).start
        return Document(span.source, (), (self.check.at(span, self.message, hint=self.hint),))


class TooLargeError(UnreadableError):
    """The file is past one of the limits."""

    check = TOO_LARGE
