cimport cython

from segmenter.text.passage cimport Passage, Spans
from segmenter.native.pointers cimport items
from segmenter.native.table cimport Table

cdef long long mix(unsigned long long left, unsigned long long right) noexcept nogil
cpdef long long feature(int place, long long first, long long second) noexcept nogil
@cython.locals(hashed='long long')
cdef long long fingerprint(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef int shape(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
@cython.locals(fingerprints='long long[::1]', shapes='unsigned char[::1]')
cpdef tuple describe_all(Passage text)

@cython.final
cdef class TagWindow:
    cdef long long[::1] fingerprints, entries, keys, rows
    cdef int[::1] choices, hints, firsts, lasts, key_starts

@cython.final
cdef class TagFeatures:
    cdef readonly Table vocabulary
    cdef readonly int tags
    cdef int[TEMPLATE_COUNT] places

    @cython.locals(marks='int[::1]', k=Py_ssize_t)
    cdef fill(
        self, const long long[::1] fingerprints, const short[::1] choice_of, const unsigned char[::1] hint_of
    )
    cdef Py_ssize_t describe(
        self, Passage text, Spans words, TagWindow window,
        Py_ssize_t start, Py_ssize_t end, Py_ssize_t first,
    ) noexcept nogil
    cdef void extract(
        self, Passage text, Spans words, TagWindow window, Py_ssize_t first, Py_ssize_t count
    ) noexcept nogil
    cdef void expect(self, Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int choice(self, Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef inline Py_ssize_t put(
        self, TagWindow window, Py_ssize_t n, int template, long long first, long long second
    ) noexcept nogil
    @cython.locals(repeats=int)
    cdef Py_ssize_t write_form(
        self, Passage text, TagWindow window, Py_ssize_t start, Py_ssize_t end, int form,
        Py_ssize_t j, Py_ssize_t n,
    ) noexcept nogil
    cdef inline Py_ssize_t write_context(self, TagWindow window, Py_ssize_t j, Py_ssize_t n) noexcept nogil

cdef int choice_of_entry(long long entry) noexcept nogil
