"""Messages to and from engine objects."""
