"""Games from their start on, and their text."""
