cimport cython
from libc.math cimport log

@cython.final
cdef class SparseSweeps:
    cdef const double[::1] start, scores
    cdef const double[:, ::1] transition
    cdef const Py_ssize_t[::1] entry_starts, states, rows, cell_starts
    cdef double[::1] alpha, beta, scale

    @cython.locals(total=double, t=Py_ssize_t, cell=Py_ssize_t)
    cpdef double expect(
        self, const Py_ssize_t[::1] starts, double[::1] started, double[:, ::1] moved,
        double[::1] emitted,
    )
    @cython.locals(reached=double, cell=Py_ssize_t, before=Py_ssize_t)
    cdef inline void forward(self, Py_ssize_t t, bint is_first) noexcept nogil
    @cython.locals(cell=Py_ssize_t, before=Py_ssize_t)
    cdef inline void backward(self, Py_ssize_t t, double[:, ::1] moved) noexcept nogil
    @cython.locals(first=Py_ssize_t)
    cdef inline Py_ssize_t entry(self, Py_ssize_t t, Py_ssize_t cell) noexcept nogil
