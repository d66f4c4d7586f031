"""Jobs for workers, in a module that is quick to import."""

import os


def die_once(marker, job):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return job


def process_id(_):
    return os.getpid()
