"""Turns: their values, their notation, and the way from them to steps and back."""
