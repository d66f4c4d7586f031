"""Fitting a network to samples."""
