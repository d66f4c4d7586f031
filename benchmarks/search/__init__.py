"""The search's speed, deadlines and settings."""
