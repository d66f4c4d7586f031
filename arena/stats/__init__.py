"""From results to standings, ratings and tests."""
