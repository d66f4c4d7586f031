"""Bots, schedules, results and ratings."""
