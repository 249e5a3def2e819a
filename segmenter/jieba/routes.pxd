cimport cython

from segmenter.text.passage cimport Passage, Spans
from segmenter.words.search cimport lengths_from
from segmenter.words.user_trie cimport UserTrie

@cython.final
cdef class Router:
    cdef UserTrie user
    cdef readonly list weights
    cdef public double log_total

    cdef int cut_everything(self, Passage text, Spans steps) except -1
    cdef int cut_unlisted(self, Passage text, Spans steps) except -1
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, was_known=bint)
    cdef int cut_replaced(self, Passage text, Spans steps) except -1
    @cython.locals(i=Py_ssize_t, to=Py_ssize_t, was_single=bint, stays=bint)
    cdef int route(
        self, Passage text, Spans steps, Py_ssize_t start, Py_ssize_t end, bint joins_rest
    ) except -1
    @cython.locals(
        scores='double[REMEMBERED]', best=double, score=double, lengths='unsigned int',
        i=Py_ssize_t, to=Py_ssize_t, last=Py_ssize_t,
    )
    cdef int find_steps(self, Passage text, Spans steps, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(node=Py_ssize_t, weight=double)
    cdef double weight(self, Passage text, Py_ssize_t start, Py_ssize_t end) except? 1.0

@cython.locals(length=Py_ssize_t)
cdef bint is_unlisted(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept
cdef void forget_known(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept
