"""What the package raises. Each refusal code of the protocol has a class."""

from typing import ClassVar

from cotile import v1


class Error(Exception):
    """The base of the package's own errors."""


class Disconnected(Error, ConnectionError):
    """The server cannot be reached, or the map has been closed."""


class Refused(Error):
    """The server said no. A code that a newer server has added raises this class itself."""

    code: ClassVar[str] = "CODE_UNSPECIFIED"

    def __init__(self, message: str, refusal: v1.Refusal | None = None) -> None:
        super().__init__(message)
        self.refusal = refusal or v1.Refusal(code=self.code, message=message)


class Malformed(Refused):
    """The request is not part of the protocol."""

    code = "MALFORMED"


class Invalid(Refused):
    """A value makes no sense."""

    code = "INVALID"


class Unauthenticated(Refused):
    """The token is missing, unknown or revoked."""

    code = "UNAUTHENTICATED"


class Forbidden(Refused):
    """The member's role or access does not allow it."""

    code = "FORBIDDEN"


class NotFound(Refused):
    """There is no such map, layer, terrain, object or other named thing."""

    code = "NOT_FOUND"


class AlreadyExists(Refused):
    """The name or id is taken."""

    code = "ALREADY_EXISTS"


class OutOfBounds(Refused):
    """It lies outside the map."""

    code = "OUT_OF_BOUNDS"


class TooLarge(Refused):
    """It is past one of the server's limits."""

    code = "TOO_LARGE"


class NothingToDo(Refused):
    """There is nothing to undo, redo or revert."""

    code = "NOTHING_TO_DO"


class InUse(Refused):
    """It would remove something that other work depends on."""

    code = "IN_USE"


class Unavailable(Refused):
    """The server cannot do it now."""

    code = "UNAVAILABLE"


class Locked(Refused):
    """It reaches into another member's lock."""

    code = "LOCKED"


class Changed(Refused):
    """The map has changed since it was read."""

    code = "CHANGED"


_CLASSES = {v1.Refusal.Code.Value(kind.code): kind for kind in Refused.__subclasses__()}


def error_of(refusal: v1.Refusal) -> Refused:
    return _CLASSES.get(refusal.code, Refused)(refusal.message, refusal)
