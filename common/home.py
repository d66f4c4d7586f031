"""The data folder, where the user's own files are kept."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """It may not exist yet."""
    return Path(os.environ.get("NIPPON_HOME") or platformdirs.user_data_dir("nippon-ai", appauthor=False))
