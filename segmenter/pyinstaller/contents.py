"""What a frozen program needs and PyInstaller cannot see."""

import ast
from pathlib import Path

from segmenter.files.compression import LIBRARIES
from segmenter.native.table import COMPILED

PACKAGE = Path(__file__).parent.parent
# These bring large libraries with them, so they are left to programs that import them.
_OPTIONAL = ("__main__", "cli", "spacy", "batch.cluster", "pyinstaller")
_CODE = {".py", ".pyc", ".pxd", ".so", ".pyd", ".md", ".typed"}


def data_files() -> list[tuple[str, str]]:
    """Each file, and the folder that it goes in."""
    files = [(file, file.parent.relative_to(PACKAGE.parent)) for file in PACKAGE.rglob("*")]
    if not (PACKAGE / "models").is_dir():  # a checkout keeps models/ beside the package
        files += [(file, Path("segmenter/models")) for file in PACKAGE.parent.glob("models/*")]
    return [(str(f), str(to)) for f, to in files if f.is_file() and f.suffix not in _CODE]


def hidden_imports() -> list[str]:
    """Modules that are imported by name at first use, or from inside a compiled kernel."""
    found = set(LIBRARIES) | ({"segmenter.native._cython_runtime"} if COMPILED else set())
    for source in PACKAGE.rglob("*.py"):
        name = ".".join(source.relative_to(PACKAGE).with_suffix("").parts)
        if not name.startswith(_OPTIONAL):
            found.add(f"segmenter.{name}".removesuffix(".__init__"))
        if source.with_suffix(".pxd").exists():
            for node in ast.walk(ast.parse(source.read_bytes())):
                if isinstance(node, ast.Import):
                    found.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module:
                    found.add(node.module)
    return sorted(found - {"collections.abc"})  # an alias, which PyInstaller warns of
