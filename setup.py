"""Compile the kernels. Without a C compiler the package installs all the same, and runs slowly."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for mypy; C types are in the .pxd files
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}


class BuildAllOrNone(build_ext):
    """Compiled kernels call each other directly, so they cannot mix with uncompiled ones."""

    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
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


kernels = [
    Extension(f"segmenter.kernels.{types.stem}", [types.with_suffix(".py").as_posix()])
    for types in sorted(Path("segmenter/kernels").glob("*.pxd"))
    if types.with_suffix(".py").exists()
]
setup(
    ext_modules=cythonize(kernels, build_dir="build/cython", compiler_directives=DIRECTIVES),
    cmdclass={"build_ext": BuildAllOrNone},
)
