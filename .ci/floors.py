"""Print pip constraints that hold the build and the program to the oldest versions that they allow."""

import re
import tomllib
from pathlib import Path

settings = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
for requirement in settings["build-system"]["requires"] + settings["project"]["dependencies"]:
    name, floor = re.findall(r"([\w-]+)>=([\d.]+)", requirement)[0]
    print(f"{name}=={floor}")
