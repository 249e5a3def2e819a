cimport cython

ctypedef fused integers:
    const short[::1]
    const int[::1]

@cython.locals(shorts='const short[::1]', ints='const int[::1]')
cpdef bint within(values, long long low, long long high)
@cython.locals(outside=bint)
cdef bint all_within(integers values, long long low, long long high)
