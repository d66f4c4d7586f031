"""The compiled state as Python sees it."""
