cimport cython
from libc.math cimport exp, log

from segmenter.native.pointers cimport items
from segmenter.text.passage cimport Passage
from segmenter.words.viterbi cimport WordViterbi, allows

@cython.final
cdef class Forward:
    cdef double scale
    cdef double[MOVES] joint
    cdef double[LABELS] labels

    cdef void reset(self) noexcept nogil
    @cython.locals(top=int, total=double, score=double, move=int)
    cdef double step(self, const short* scores, Py_ssize_t position, int gap) noexcept nogil
    @cython.locals(total=double, count=Py_ssize_t)
    cdef list lines(self, Passage text, const short[::1] scores)

@cython.final
cdef class Posteriors:
    cdef readonly Py_ssize_t size
    cdef readonly double scale, log_likelihood
    cdef readonly short[::1] scores
    cdef readonly double[::1] moves
    cdef readonly unsigned char[::1] rules, gaps, cuts
    cdef Forward forward

    @cython.locals(at_space=bint)
    cdef void note_rules(self, Passage text) noexcept nogil
    cdef void note_path(self, Passage text) noexcept nogil
    @cython.locals(i=Py_ssize_t, label=int, move=int, onward=Py_ssize_t)
    cdef void find(self) noexcept nogil
    cpdef double label(self, Py_ssize_t i, int label) noexcept nogil
    cpdef int best_move(self, Py_ssize_t i) noexcept
    cpdef bint allows_move(self, Py_ssize_t i, int move) noexcept
    cpdef double cut_probability(self, Py_ssize_t i) noexcept
    cpdef double word_probability(self, Py_ssize_t start, Py_ssize_t end) noexcept
    @cython.locals(gaps='unsigned char[::1]', best=WordViterbi, total='long long')
    cpdef double best_score(self, Py_ssize_t start, Py_ssize_t end)
