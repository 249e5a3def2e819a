cimport cython

from segmenter.pipeline.strings cimport Strings
from segmenter.tags.tagger cimport TagCells
from segmenter.text.passage cimport Passage, Spans
from segmenter.words.decoder cimport WordScratch
from segmenter.words.user_trie cimport Matches

@cython.final
cdef class Workspace:
    cdef readonly Passage text
    cdef readonly Spans spans
    cdef str source
    cdef Matches matches
    cdef WordScratch scratch
    cdef TagCells cells
    cdef Spans searched
    cdef Strings strings
    cdef Py_ssize_t tag_room, taken

    cdef resize(self, Py_ssize_t room)
    cdef load(self, str source)
    cdef make_room_for(self, Py_ssize_t tags)
    cpdef release(self)
    cdef Py_ssize_t take(self, Py_ssize_t end) noexcept
    cpdef list take_words(self, Py_ssize_t end)
    cpdef list take_pairs(self, Py_ssize_t end, list names)

cdef bint _can_share
cdef Workspace _latest

@cython.locals(space=Workspace)
cdef Workspace acquire(str source)
