cimport cython

from segmenter.words.decoder cimport Cutter
from segmenter.text.passage cimport Passage, Spans
from segmenter.text.rules cimport mark_gaps
from segmenter.words.search cimport add_inner_words, add_words_from
from segmenter.pipeline.strings cimport Strings
from segmenter.tags.tagger cimport Tagger, TagLattice
from segmenter.words.user_trie cimport Matches, UserTrie
from segmenter.words.features cimport Window
from segmenter.words.viterbi cimport WordLattice

@cython.final
cdef class Workspace:
    cdef readonly Passage text
    cdef readonly Spans spans
    cdef str source
    cdef Window window
    cdef Matches matches
    cdef Strings strings
    cdef Spans inner
    cdef WordLattice lattice
    cdef TagLattice tag_lattice
    cdef Py_ssize_t tag_room, taken

    cdef resize(self, Py_ssize_t room)
    cdef load(self, str source)
    cdef make_room_for(self, Tagger tagger)
    cpdef release(self)
    cdef Py_ssize_t take(self, Py_ssize_t end) noexcept
    cpdef list take_words(self, Py_ssize_t end)
    cpdef list take_pairs(self, Py_ssize_t end, list names)

cdef Workspace _latest

@cython.locals(space=Workspace)
cdef Workspace acquire(str source)
cpdef str as_text(value)

@cython.final
cdef class Engine:
    cdef Cutter cutter
    cdef UserTrie user
    cdef Tagger tagger
    cdef readonly list names

    cpdef Workspace analyse(self, source, bint search=*)
    cdef int run(self, Workspace space, bint search) except -1 nogil
    cdef void constrain(self, Workspace space) noexcept nogil
    cdef void tag_lines(self, Workspace space, Passage text) noexcept nogil
    cdef void tag_inner_words(self, Workspace space) noexcept nogil
    cpdef list cut(self, source, bint keep_whitespace)
    cpdef list tag(self, source)
    cpdef list tokenize(self, source, bint search)

cdef class Cutting:
    cdef readonly Engine _cutting
