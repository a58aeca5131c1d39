"""What a refused call raises."""


class WarpathError(ValueError):
    """A call was refused, and has changed nothing."""

    kind: str
    """The library's `ErrorKind`, such as "InvalidValue", "UnknownId" or "NoRoom"."""

    def __init__(self, message: str, kind: str) -> None:
        super().__init__(message, kind)
        self.kind = kind

    def __str__(self) -> str:
        return str(self.args[0])
