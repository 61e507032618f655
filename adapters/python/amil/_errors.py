"""The library's statuses as exceptions. Each is also the built-in one that fits it."""


class Error(Exception):
    """Any failure that amil reports."""


class OptionError(Error, ValueError):
    """An option is unknown, or outside its range."""


class InputError(Error, ValueError):
    """The graph, the attributes or the labels cannot be used as they are."""


class UnknownIdError(InputError, KeyError):
    """No vertex has this id."""

    __str__ = InputError.__str__  # KeyError would put the message in quotes.


class ModelError(Error, ValueError):
    """A saved model is damaged, or from a newer release."""


class OutOfMemoryError(Error, MemoryError):
    """The job needs more memory than there is."""


class DivergedError(Error, ArithmeticError):
    """Training reached numbers that are not finite."""


class NotFittedError(Error, ValueError, AttributeError):
    """The model has not seen a graph yet."""


class InputWarning(UserWarning):
    """Some of the input was left out, or was read in a way that deserves a look."""
