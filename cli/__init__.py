"""The `nippon` command."""
