"""One handler for each call, whatever the transport."""
