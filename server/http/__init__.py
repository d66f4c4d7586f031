"""The HTTP port: the calls by the Connect protocol, a health check, and pages."""
