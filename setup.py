"""Compile the kernels. Without a C compiler the package installs all the same, and runs slowly.

Cython is given a copy of each kernel, in which

- integer constants are written out, so that the C compiler can unroll and vectorise with them;
- names that the `.pxd` file cimports are not imported again;
- `cython` is Cython's own module, and not the package's stand-in.
"""

import ast
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

PACKAGE = Path("segmenter")
COPIES = Path("build/kernels")
SHARED = "segmenter.native._cython_runtime"  # Cython's memoryview code, built once for all kernels
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for mypy; C types are in the .pxd files
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
    "freethreading_compatible": True,
}


@cache
def constants(module: Path) -> dict[str, int]:
    """The upper-case integers that a module defines or imports, found without running it."""
    found: dict[str, object] = {}
    for node in ast.parse(module.read_bytes()).body:
        if isinstance(node, ast.ImportFrom) and node.module.startswith(f"{PACKAGE}."):
            for name in (alias.name for alias in node.names if alias.name.isupper()):
                found[name] = constants(Path(*node.module.split(".")).with_suffix(".py")).get(name)
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).isupper():
            with suppress(NameError, TypeError):
                exec(ast.unparse(node), found)
    return {name: value for name, value in found.items() if type(value) is int}


def literal(value: int) -> str:
    if abs(value) < 1 << 31:
        return f"({value})" if value < 0 else str(value)
    return f"cython.cast(cython.{'u' * (value >= 1 << 63)}longlong, {value})"


def for_cython(kernel: Path, types: str) -> str:
    """Every line keeps its number, so that tracebacks point at the source."""
    lines, values = kernel.read_bytes().splitlines(), constants(kernel)
    tree = ast.parse(b"\n".join(lines))
    cimported = set(re.findall(r"\w+", " ".join(re.findall(r" cimport (.*)", types))))
    names = [n for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]
    for node in sorted(names, key=lambda node: -node.col_offset):
        if node.id in values:
            line, value = lines[node.lineno - 1], literal(values[node.id]).encode()
            lines[node.lineno - 1] = line[: node.col_offset] + value + line[node.end_col_offset :]
    dropped = {"cython", *cimported, *values}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            node.names = [alias for alias in node.names if alias.name not in dropped]
            kept = ast.unparse(node) if node.names else ""
            kept += "; import cython" * (node.module == "__future__")
            blanks = [b""] * (node.end_lineno - node.lineno)
            lines[node.lineno - 1 : node.end_lineno] = [kept.encode(), *blanks]
    return b"\n".join([*lines, b""]).decode()


def copy(source: Path, content: str) -> str:
    target = COPIES / source
    target.parent.mkdir(parents=True, exist_ok=True)
    if not target.exists() or target.read_text("utf-8") != content:  # or it would be built again
        target.write_text(content, "utf-8")
    return target.as_posix()


def kernels() -> list[Extension]:
    for package in PACKAGE.rglob("__init__.py"):
        copy(package, "")
    extensions = [Extension(SHARED, [f"{COPIES.as_posix()}/{SHARED.replace('.', '/')}.c"])]
    for declarations in sorted(PACKAGE.rglob("*.pxd")):
        kernel, types = declarations.with_suffix(".py"), declarations.read_text("utf-8")
        if kernel.exists():
            for name, value in constants(kernel).items():
                types = re.sub(rf"\b{name}\b", literal(value), types)
            source = copy(kernel, for_cython(kernel, types))
            extensions.append(Extension(".".join(kernel.with_suffix("").parts), [source]))
        copy(declarations, types)
    return extensions


class BuildAllOrNone(build_ext):
    """Compiled kernels call each other directly, so they cannot mix with uncompiled ones."""

    def build_extensions(self) -> None:
        for extension in self.extensions:
            if self.compiler.compiler_type == "msvc":
                extension.define_macros.append(("__builtin_prefetch", "(void)"))
            else:
                extension.extra_compile_args = ["-O3", "-g0", "-fno-plt"]
        self.parallel = os.cpu_count()
        try:
            super().build_extensions()
        except (CCompilerError, ExecError, PlatformError) as error:
            if os.environ.get("CIBUILDWHEEL"):
                raise
            self.warn(f"the kernels will run uncompiled: {error}")
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions.clear()


setup(
    packages=[".".join(init.parent.parts) for init in PACKAGE.rglob("__init__.py")]
    + ["segmenter.models"],
    ext_modules=cythonize(
        kernels(),
        include_path=[str(COPIES)],
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SHARED,
    ),
    cmdclass={"build_ext": BuildAllOrNone},
)
