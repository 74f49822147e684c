"""What goes wrong with text and files that come from outside."""


class FormatError(ValueError):
    """Input that cannot be used. The message is one line, for the player, and names the cause."""


class NewerVersionError(FormatError):
    """Input written by a later release."""
