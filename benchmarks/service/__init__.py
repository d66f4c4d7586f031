"""The service under load, and the web board's clicks."""
