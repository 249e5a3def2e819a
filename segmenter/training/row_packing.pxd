cimport cython

@cython.locals(
    bases='int[::1]', used='unsigned char[::1]', row=Py_ssize_t, cell=Py_ssize_t, base=Py_ssize_t,
    k=Py_ssize_t, sweep_size=Py_ssize_t,
)
cpdef place_rows(const int[::1] starts, const int[::1] offsets, Py_ssize_t reserved)
