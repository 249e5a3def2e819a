cimport cython

from segmenter.native.pointers cimport items, prefetch

@cython.final
cdef class Lookup:
    cdef int[ROOM] numbers, pairs, starting, crossing, ending, starts
    cdef unsigned int[ROOM] lengths
    cdef long long[ROOM] units

@cython.final
cdef class Dictionary:
    cdef const int[::1] number_of, pair_bases, bases
    cdef const long long[::1] units

    @cython.locals(sound=bint, limit=Py_ssize_t, cell=Py_ssize_t)
    cpdef bint links_are_sound(self, Py_ssize_t numbers)
    cdef inline Py_ssize_t pair_cell(self, Py_ssize_t first, Py_ssize_t second) noexcept nogil
    cdef inline long long pair(self, Py_ssize_t first, Py_ssize_t second) noexcept nogil
    cdef inline long long child(self, long long parent, Py_ssize_t number, Py_ssize_t length) noexcept nogil
    cdef long long step(self, long long unit, Py_ssize_t number, Py_ssize_t length) noexcept nogil
    cdef void find_pairs(self, Lookup found, Py_ssize_t size) noexcept nogil
    @cython.locals(live=Py_ssize_t, length=Py_ssize_t)
    cdef void find_longer_words(self, Lookup found, Py_ssize_t size) noexcept nogil
    @cython.locals(kept=Py_ssize_t, start=Py_ssize_t, gap=Py_ssize_t, stays=int)
    cdef inline Py_ssize_t lengthen(
        self, Lookup found, Py_ssize_t live, Py_ssize_t length, Py_ssize_t size
    ) noexcept nogil
    @cython.locals(unit='long long', i=Py_ssize_t)
    cpdef int grade(self, str folded)

cdef unsigned int length_bits(int length, unsigned int grade) noexcept nogil
cdef long long checked(long long unit, int check) noexcept nogil
cdef int grade_of(int unit) noexcept nogil
cdef int may_have_child(long long unit, int number) noexcept nogil
@cython.locals(in_corpus=int)
cdef int describe(int length, int grade) noexcept nogil
