"""What the tournament runner and the Python engine cost."""
