"""All that differs by platform, behind one protocol."""
