cimport cython
from libc.math cimport exp, log1p

cdef double IMPOSSIBLE, RESCALE_BELOW

@cython.final
cdef class Lattice:
    cdef const double[::1] matrix, table
    cdef const Py_ssize_t[::1] rows, starts
    cdef Py_ssize_t states
    cdef double faint

    cpdef double viterbi(self, const double[::1] start, double[::1] best, Py_ssize_t[::1] path)
    cdef void find_best(
        self, const double[::1] start, double[::1] best, Py_ssize_t first, Py_ssize_t end
    ) noexcept nogil
    @cython.locals(state=Py_ssize_t, winner=Py_ssize_t)
    cdef double trace_back(
        self, const double[::1] best, Py_ssize_t[::1] path, Py_ssize_t first, Py_ssize_t end
    ) noexcept nogil
    @cython.locals(faint=bint, t=Py_ssize_t, step=Py_ssize_t)
    cpdef bint sweep(self, const double[::1] start, bint backward, double[::1] out, double[::1] scales)
    @cython.locals(faint=bint)
    cdef inline bint propagate(
        self, double[::1] out, double[::1] scales, Py_ssize_t t, Py_ssize_t following
    ) noexcept nogil
    @cython.locals(t=Py_ssize_t, step=Py_ssize_t)
    cpdef log_sweep(self, const double[::1] start, bint backward, double[::1] out)
    @cython.locals(goes_on=bint)
    cpdef combine(
        self, double[::1] forward, const double[::1] scales, double[::1] backward,
        double[::1] posteriors, double[::1] emitted,
    )

cdef double log_add(double a, double b) noexcept nogil
