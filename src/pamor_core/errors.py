"""The errors that a user can cause, and so can mend."""


class PamorError(Exception):
    """Bad input or a missing resource. The message names the cause and needs no traceback."""
