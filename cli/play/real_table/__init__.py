"""Typing in what lies on a physical table."""
