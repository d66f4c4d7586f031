"""The network's integer arithmetic, for each kind of processor."""
