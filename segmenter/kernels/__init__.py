"""The inner loops: ordinary Python, which Cython compiles with the C types in each `.pxd`.

Compiled kernels check no bounds, so whoever calls them validates shapes and indexes first.
Arrays are flat memoryviews: indexing one gives a Python number, so both ways agree exactly.
"""
