cimport cython

@cython.locals(
    total=double, best=double, score=double, winner=Py_ssize_t, i=Py_ssize_t, t=Py_ssize_t
)
cpdef double viterbi(
    const double[::1] start, const double[:, ::1] transition, const double[:, ::1] table,
    const Py_ssize_t[::1] rows, const Py_ssize_t[::1] starts,
    double[:, ::1] delta, Py_ssize_t[:, ::1] psi, Py_ssize_t[::1] path,
)
