cimport cython

cdef double IMPOSSIBLE

@cython.locals(
    delta='double[UNROLLED]', after='double[UNROLLED]', total=double, j=Py_ssize_t, t=Py_ssize_t,
    psi=Py_ssize_t, state=Py_ssize_t, half=Py_ssize_t,
    a=double, b=double, c=double, d=double, ab=double, cd=double,
)
cpdef double viterbi_of_four(
    const double[::1] start, const double[:, ::1] transition, const double[:, ::1] table,
    const Py_ssize_t[::1] rows, const Py_ssize_t[::1] starts, Py_ssize_t[::1] path,
)
@cython.locals(
    total=double, best=double, score=double, a=double, b=double, c=double, d=double, ab=double,
    cd=double, i=Py_ssize_t, t=Py_ssize_t, state=Py_ssize_t, winner=Py_ssize_t,
)
cpdef double viterbi_of_many(
    const double[::1] start, const double[:, ::1] transition, const double[:, ::1] table,
    const Py_ssize_t[::1] rows, const Py_ssize_t[::1] starts,
    double[:, ::1] delta, Py_ssize_t[::1] path,
)
