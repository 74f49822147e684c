"""The loop, its scenes, drawing, input devices and sound."""
