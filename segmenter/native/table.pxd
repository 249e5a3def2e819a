cimport cython

from segmenter.native.pointers cimport items, prefetch

@cython.final
cdef class Table:
    cdef long long[::1] slots
    cdef unsigned char[::1] present
    cdef readonly Py_ssize_t size, room
    cdef Py_ssize_t width, nowhere

    cpdef void reserve(self, Py_ssize_t more)
    @cython.locals(old='long long[::1]', slot=Py_ssize_t)
    cdef void grow(self, Py_ssize_t room)
    cdef inline Py_ssize_t bit(self, unsigned long long key) noexcept nogil
    cdef inline void note(self, long long key) noexcept nogil
    cdef inline Py_ssize_t home(self, long long key) noexcept nogil
    cdef inline Py_ssize_t probe(self, long long key) noexcept nogil
    cdef void expect(self, long long key) noexcept nogil
    cdef long long find(self, long long key) noexcept nogil
    cdef int add(self, long long key, long long marks) noexcept nogil
    @cython.locals(i=Py_ssize_t)
    cpdef void add_all(self, const long long[::1] keys, const int[::1] marks)
    @cython.locals(at=Py_ssize_t, possible=Py_ssize_t)
    cdef void find_all(self, const long long* keys, long long* entries, Py_ssize_t count) noexcept nogil
    cdef void find_likely(self, const long long* keys, long long* entries, Py_ssize_t count) noexcept nogil
    cdef void fetch(self, const long long* keys, long long* entries, Py_ssize_t count) noexcept nogil
    @cython.locals(keys='long long[::1]')
    cpdef keys(self)

cdef bint is_taken(unsigned long long difference, unsigned long long entry) noexcept nogil
