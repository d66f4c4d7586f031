"""Messages to and from engine objects, and the Python client."""
