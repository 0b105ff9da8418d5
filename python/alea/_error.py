"""The one exception that alea raises."""


class Error(Exception):
    """Bad input, or work that cannot be done. The message is the one that the command prints."""

    __module__ = "alea"


class UnknownName(Error, KeyError):
    """A result has no metric of that name."""

    def __str__(self) -> str:
        return str(self.args[0])  # a KeyError would put it in quotes
