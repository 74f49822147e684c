"""A Tetris for the desktop and the browser. docs/api.md names the public surface."""

# The one place that sets the name players see; docs/publishing.md says why to change it.
TITLE = "Tetris"
