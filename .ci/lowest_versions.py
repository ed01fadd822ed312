"""Prints pip constraints that pin each dependency to the lowest version that we allow."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
for dependency in project["project"]["dependencies"]:
    name, version = re.match(r"([\w-]+)>=([\d.]+)", dependency).groups()
    print(f"{name}=={version}")
