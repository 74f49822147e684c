"""A Tetris for the desktop and the browser. docs/api.md names the public surface."""

# The one place that sets the name players see; docs/publishing.md says why to change it.
TITLE = "Tetris"

# The address of a published copy, with which the desktop starts the links that it shares.
SHARE_BASE = ""
