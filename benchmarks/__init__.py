"""Measurements, each run as `python -m benchmarks.ROOM.NAME`."""
