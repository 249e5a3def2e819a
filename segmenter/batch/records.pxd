cimport cython

from segmenter.pipeline.workspace cimport Workspace
from segmenter.batch.lines cimport put_character
from segmenter.text.passage cimport Passage, Spans
from segmenter.native.pointers cimport items

@cython.final
cdef class RecordWriter:
    cdef list templates
    cdef Py_ssize_t longest
    cdef unsigned char[::1] out

    @cython.locals(
        words=Spans, text=Passage, template=bytes, spacing=bytes, byte='unsigned char',
        letter='unsigned char', room=Py_ssize_t, n=Py_ssize_t,
    )
    cpdef bytes write(self, Workspace space, Py_ssize_t origin, Py_ssize_t end)

@cython.locals(place=int, digit=int)
cdef Py_ssize_t put_word(
    Passage text, Py_ssize_t start, Py_ssize_t end, bint as_json, unsigned char* out, Py_ssize_t n
) noexcept nogil
cdef Py_ssize_t put_number(Py_ssize_t number, unsigned char* out, Py_ssize_t n) noexcept nogil
