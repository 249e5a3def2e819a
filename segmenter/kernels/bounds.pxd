cimport cython

ctypedef fused integers:
    const unsigned char[::1]
    const short[::1]
    const int[::1]
    const long long[::1]

@cython.locals(outside=bint)
cpdef bint within(integers values, long long low, long long high)
