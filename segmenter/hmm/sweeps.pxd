cimport cython
from libc.math cimport exp, log, log1p

from segmenter.native.pointers cimport items

cdef double IMPOSSIBLE, RESCALE_BELOW

@cython.final
cdef class Lattice:
    cdef const double[::1] matrix, table
    cdef const Py_ssize_t[::1] rows, starts
    cdef Py_ssize_t states
    cdef double faint
    cdef readonly bint grew_faint

    cpdef double viterbi(self, const double[::1] start, double[::1] best, Py_ssize_t[::1] path)
    @cython.locals(
        moves='double[16]', now='double[4]', after='double[4]', j=Py_ssize_t,
        pointers=Py_ssize_t, state=Py_ssize_t, second_half=Py_ssize_t,
    )
    cdef double viterbi_of_four(
        self, const double[::1] start, Py_ssize_t[::1] path, Py_ssize_t first, Py_ssize_t end
    ) noexcept nogil
    cdef void find_best(
        self, const double[::1] start, double[::1] best, Py_ssize_t first, Py_ssize_t end
    ) noexcept nogil
    @cython.locals(state=Py_ssize_t, winner=Py_ssize_t)
    cdef double trace_back(
        self, const double[::1] best, Py_ssize_t[::1] path, Py_ssize_t first, Py_ssize_t end
    ) noexcept nogil
    @cython.locals(t=Py_ssize_t, step=Py_ssize_t)
    cpdef sweep(self, const double[::1] start, bint backward, double[::1] out, double[::1] scales)
    @cython.locals(here=Py_ssize_t, total=double)
    cpdef likelihoods(self, const double[::1] start, double[::1] two_rows, double[::1] out)
    cdef inline double propagate(
        self, double* out, Py_ssize_t before, Py_ssize_t here, Py_ssize_t t
    ) noexcept nogil
    @cython.locals(t=Py_ssize_t, step=Py_ssize_t)
    cpdef log_sweep(self, const double[::1] start, bint backward, double[::1] out)
    @cython.locals(goes_on=bint)
    cpdef combine(
        self, double[::1] forward, const double[::1] scales, double[::1] backward,
        double[::1] posteriors, double[::1] emitted,
    )

cdef double log_add(double a, double b) noexcept nogil
