"""What has nothing to do with Nippon."""
