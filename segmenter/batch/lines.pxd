cimport cython

from segmenter.text.passage cimport Passage, Spans
from segmenter.native.pointers cimport items
from segmenter.pipeline.utf8 cimport most_bytes, put_text

@cython.final
cdef class LineWriter:
    cdef const unsigned char[::1] pieces
    cdef int[::1] piece_starts
    cdef bint tagged
    cdef Py_ssize_t most_per_word

    @cython.locals(out='unsigned char[::1]')
    cpdef bytes write(self, Passage text, Spans words)
    @cython.locals(n=Py_ssize_t, done=Py_ssize_t)
    cdef Py_ssize_t fill(self, Passage text, Spans words, unsigned char* out) noexcept nogil
    cdef inline Py_ssize_t put_piece(self, Py_ssize_t piece, unsigned char* out, Py_ssize_t n) noexcept nogil

cdef Py_ssize_t put_line_ends(
    Passage text, Py_ssize_t start, Py_ssize_t end, unsigned char* out, Py_ssize_t n
) noexcept nogil
