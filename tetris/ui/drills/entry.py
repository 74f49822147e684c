"""How Versus reaches live finesse."""

from tetris.ui.drills.addons import FinesseAddon

finesse_addon = FinesseAddon
