"""The ways in which the kernel says no."""


class Rejected(Exception):
    """The evidence does not establish what it was offered for."""


class IllSorted(Rejected):
    """A term has no meaning, such as a vector plus a scalar."""


class TooLarge(Rejected):
    """A term or a computation is past one of the kernel's limits."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)
