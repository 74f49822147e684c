"""The drills: their menus, the screen that plays them, and live finesse and hints."""
