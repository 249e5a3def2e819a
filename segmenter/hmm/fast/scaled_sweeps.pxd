cimport cython
from libc.math cimport log

from segmenter.native.pointers cimport items

cdef double IMPOSSIBLE, RESCALE_BELOW

@cython.final
cdef class ScaledSweeps:
    cdef const double[::1] matrix, table
    cdef const Py_ssize_t[::1] rows, starts
    cdef Py_ssize_t states
    cdef double faint
    cdef readonly bint grew_faint

    @cython.locals(t=Py_ssize_t, step=Py_ssize_t)
    cpdef sweep(self, const double[::1] start, bint backward, double[::1] out, double[::1] scales)
    @cython.locals(here=Py_ssize_t, total=double)
    cpdef likelihoods(self, const double[::1] start, double[::1] two_rows, double[::1] out)
    cdef inline double propagate(
        self, double* out, Py_ssize_t before, Py_ssize_t here, Py_ssize_t t
    ) noexcept nogil
    @cython.locals(goes_on=bint)
    cpdef combine(
        self, double[::1] forward, const double[::1] scales, double[::1] backward,
        double[::1] posteriors, double[::1] emitted,
    )
