"""Matches, ratings, calibration and balance."""
