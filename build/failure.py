"""The one error that the bundler reports without a traceback."""


class BuildError(Exception):
    """The bundle cannot be made. The message says why, and what to do."""
