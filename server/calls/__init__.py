"""Transports, admission and deadlines."""
