cimport cython

from segmenter.native.pointers cimport items
from segmenter.pipeline.utf8 cimport put_character
from segmenter.pipeline.workspace cimport Workspace
from segmenter.text.passage cimport Passage, Spans

@cython.final
cdef class RecordWriter:
    cdef const int[::1] steps, starts
    cdef Py_ssize_t longest, written
    cdef bint tagged
    cdef unsigned char[::1] out

    @cython.locals(
        words=Spans, text=Passage, spacing=bytes, letter='unsigned char', step=int,
        first=Py_ssize_t, last=Py_ssize_t, room=Py_ssize_t, n=Py_ssize_t, template=Py_ssize_t,
    )
    cpdef bytes write(self, Workspace space, Py_ssize_t origin, Py_ssize_t end)

@cython.locals(place=int, digit=int)
cdef Py_ssize_t put_word(
    Passage text, Py_ssize_t start, Py_ssize_t end, bint as_json, unsigned char* out, Py_ssize_t n
) noexcept nogil
cdef Py_ssize_t put_number(Py_ssize_t number, unsigned char* out, Py_ssize_t n) noexcept nogil
