"""Stands in for Cython's own module when kernels run uncompiled."""

from contextlib import nullcontext

compiled = False
gil = nogil = nullcontext()
