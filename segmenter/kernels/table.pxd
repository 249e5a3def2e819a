cimport cython

cdef unsigned long long GOLDEN, ALL_BITS

@cython.final
cdef class Table:
    cdef readonly long long[::1] keys
    cdef readonly Py_ssize_t size
    cdef int[::1] slots
    cdef Py_ssize_t shift, last_slot

    cpdef void reserve(self, Py_ssize_t more)
    @cython.locals(old='long long[::1]', bits=Py_ssize_t)
    cdef void grow(self, Py_ssize_t room)
    cdef inline Py_ssize_t home(self, unsigned long long key) noexcept nogil
    cdef inline Py_ssize_t probe(self, long long key) noexcept nogil
    cdef int find(self, long long key) noexcept nogil
    cdef int add(self, long long key) noexcept nogil
    cpdef void add_all(self, const long long[::1] keys)
    cdef void find_all(self, const long long[::1] keys, int[::1] numbers, Py_ssize_t count) noexcept nogil
