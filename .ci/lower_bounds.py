"""Print a pin to the lower bound of each requirement that users install."""

import sys
from pathlib import Path

import tomllib

FOR_DEVELOPERS = {"test", "lint", "benchmark", "model"}

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
extras = [v for name, v in project["optional-dependencies"].items() if name not in FOR_DEVELOPERS]
for requirement in sorted(set(project["dependencies"]).union(*extras)):
    if ">=" in requirement:
        print(requirement.replace(">=", "=="))
    elif not requirement.startswith(project["name"]):
        sys.exit(f"{requirement} declares no lower bound")
