"""The screen that steps through a review."""
