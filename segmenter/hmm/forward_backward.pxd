cimport cython
from libc.math cimport exp, log1p

cdef double IMPOSSIBLE

@cython.locals(t=Py_ssize_t, total=double)
cpdef forward(
    const double[::1] start, const double[:, ::1] transition, const double[:, ::1] table,
    const Py_ssize_t[::1] rows, const Py_ssize_t[::1] starts, double[:, ::1] alpha,
)
@cython.locals(t=Py_ssize_t, total=double)
cpdef backward(
    const double[:, ::1] transition, const double[:, ::1] table,
    const Py_ssize_t[::1] rows, const Py_ssize_t[::1] starts, double[:, ::1] beta,
)
cdef double log_add(double a, double b) noexcept nogil
