"""What kernels are made of: flat arrays, a hash table and a trie. Nothing here knows of text.

A *kernel* is a `.py` file with a `.pxd` beside it, which gives its C types. It also runs as it is.
Compiled, it checks no bounds, so whoever calls it validates shapes and indexes first.
Arrays are flat memoryviews: indexing one gives a Python number, so both ways agree exactly.
"""
