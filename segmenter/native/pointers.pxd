# A local pointer stays in a register; an attribute's is fetched again after every store.

ctypedef fused item:
    unsigned char
    short
    unsigned short
    int
    unsigned int
    long long
    double

cdef inline item* items(const item[::1] view) noexcept nogil:
    return <item*> &view[0]

cdef extern from *:
    void __builtin_prefetch(const void* address) noexcept nogil  # setup.py defines it away for MSVC

cdef inline void prefetch(item* array, Py_ssize_t i) noexcept nogil:
    __builtin_prefetch(array + i)
