cimport cython

from segmenter.native.pointers cimport items

ctypedef unsigned long long Key

cdef Key extended(Key key, int code) noexcept nogil
cdef Key normal_key(
    Key key, const int* normal, const int* codes, Py_ssize_t start, Py_ssize_t end
) noexcept nogil

@cython.final
cdef class Tally:
    cdef readonly Py_ssize_t size
    cdef Py_ssize_t columns, room
    cdef Key[::1] keys
    cdef double[::1] sums
    cdef int[::1] slots, codes, starts, marks, notes

    @cython.locals(row=Py_ssize_t)
    cdef int grow(self, Py_ssize_t room) except -1
    cdef int grow_codes(self, Py_ssize_t needed) except -1
    @cython.locals(at=Py_ssize_t)
    cdef inline Py_ssize_t slot(self, Key key) noexcept nogil
    cdef Py_ssize_t find(self, Key key) noexcept nogil
    cdef Py_ssize_t row(
        self, Key key, const int* codes, Py_ssize_t start, Py_ssize_t end, int mark
    ) except -1 nogil
    cdef void add(self, Py_ssize_t row, Py_ssize_t column, double amount) noexcept nogil
    cdef double sum(self, Py_ssize_t row, Py_ssize_t column) noexcept nogil
    cdef int take(self, Tally other, Py_ssize_t row, Key key) except -1 nogil
    cpdef merge(self, Tally other)
    cdef void clear(self) noexcept nogil
    cpdef fill(self, Py_ssize_t column, double amount)
    @cython.locals(floor=double, above=Py_ssize_t, kept=Tally)
    cpdef Tally largest(self, Py_ssize_t most)
    @cython.locals(spelled=str, row=Py_ssize_t)
    cpdef list words(self)
    @cython.locals(row=Py_ssize_t)
    cpdef list column(self, Py_ssize_t column)
    @cython.locals(row=Py_ssize_t)
    cpdef list mark_list(self)

@cython.locals(table=Tally, normal='const int[::1]', word=str, value=double, key=Key)
cpdef Tally look_up_table(pairs)
