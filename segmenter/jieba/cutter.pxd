cimport cython

from segmenter.jieba.pairs cimport with_flags
from segmenter.jieba.routes cimport Router
from segmenter.jieba.spans cimport add_whitespace, list_every_word
from segmenter.pipeline.engine cimport Engine, as_text
from segmenter.pipeline.workspace cimport Workspace
from segmenter.words.search cimport add_search_words

cpdef str decoded(text)

@cython.final
cdef class Cutter:
    cdef Engine cutting, tagging
    cdef Router router
    cdef object new_tagging, acquire, release

    cpdef list words(self, str source, int mode, bint new_words)
    cpdef list pairs(self, str source, int mode, bint new_words)
    @cython.locals(tokens=list, k=Py_ssize_t)
    cpdef list offsets(self, str source, int mode, bint new_words)
    cdef Workspace analyse(self, Engine engine, str source, int mode, bint new_words)
    @cython.locals(space=Workspace, is_recut=bint)
    cdef Workspace find_spans(self, Engine engine, str source, int mode, bint new_words)
    @cython.locals(space=Workspace)
    cdef Workspace recut(self, Engine engine, str source, bint new_words)

cdef list word_list(Workspace space)

cdef class QuickCuts:
    cdef public Cutter _cutter
    cdef public Py_ssize_t _jobs

    @cython.locals(cutter=Cutter)
    cdef list _words(self, sentence, int mode, bint new_words)
    @cython.locals(cutter=Cutter)
    cpdef list _pairs(self, sentence, bint new_words)
