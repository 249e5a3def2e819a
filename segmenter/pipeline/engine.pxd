cimport cython

from segmenter.native.pointers cimport items
from segmenter.pipeline.workspace cimport Workspace, acquire
from segmenter.tags.coarse cimport Joiner
from segmenter.tags.tagger cimport Tagger
from segmenter.text.alphabet cimport Alphabet
from segmenter.text.loose_marks cimport tie_loose_marks
from segmenter.text.rules cimport mark_gaps
from segmenter.words.decoder cimport WordDecoder
from segmenter.words.posteriors cimport Forward, Posteriors
from segmenter.words.search cimport add_search_words
from segmenter.words.user_trie cimport UserTrie

cpdef str as_text(value)

@cython.final
cdef class Engine:
    cdef readonly Alphabet alphabet
    cdef readonly WordDecoder decoder
    cdef UserTrie user
    cdef Joiner joiner
    cdef Tagger tagger
    cdef readonly list names
    cdef Py_ssize_t tag_room

    cdef Workspace start(self, source)
    cpdef Workspace analyse(self, source, bint search=*)
    cdef int run(self, Workspace space, bint search) except -1 nogil
    cdef void constrain(self, Workspace space) noexcept nogil
    cdef void find_words(self, Workspace space, bint lists_words) noexcept nogil
    cdef void tag_lines(self, Workspace space) noexcept nogil
    cdef void tag_search_words(self, Workspace space) noexcept nogil
    cpdef list cut(self, source, bint keep_whitespace)
    cpdef list tag(self, source)
    cpdef list tokenize(self, source, bint search)
    @cython.locals(posteriors=Posteriors)
    cpdef tuple posteriors(self, source)
    @cython.locals(posteriors=Posteriors, space=Workspace, k=Py_ssize_t)
    cpdef list confidence(self, source)
    @cython.locals(scores='short[::1]')
    cpdef list log_likelihoods(self, source)

cdef class QuickCalls:
    cdef Engine _cutting, _tagging

    cpdef Engine _engine(self, bint tags)
