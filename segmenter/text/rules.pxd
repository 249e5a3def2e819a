cimport cython

from segmenter.text.addresses cimport mail_end, mail_start, url_end
from segmenter.text.bankers_numbers cimport mark_bankers_numbers
from segmenter.text.passage cimport Passage
from segmenter.native.pointers cimport items

@cython.locals(i=Py_ssize_t)
cdef void mark_gaps(Passage text) noexcept nogil
cdef void join(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef Py_ssize_t isolate(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef Py_ssize_t grapheme_end(Passage text, Py_ssize_t i) noexcept nogil
cdef Py_ssize_t mark_link(Passage text, Py_ssize_t start) noexcept nogil
cdef Py_ssize_t mark_syllables(Passage text, Py_ssize_t start) noexcept nogil
cdef bint is_alphanumeric(Passage text, Py_ssize_t i) noexcept nogil
cdef Py_ssize_t run_end(Passage text, Py_ssize_t i) noexcept nogil
cdef bint has_letter(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
@cython.locals(letters=bint, dots=Py_ssize_t, after=Py_ssize_t)
cdef Py_ssize_t mark_alphanumeric(Passage text, Py_ssize_t start) noexcept nogil
cdef bint is_small_digit(int code) noexcept nogil
@cython.locals(digits=bint, hexadecimal=bint)
cdef bint ends_in_code(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
@cython.locals(any_version=bint, exponent=bint, is_suffix=bint)
cdef bint links_letters(Passage text, Py_ssize_t i, bint after_letters, Py_ssize_t dots, Py_ssize_t links) noexcept nogil
cdef Py_ssize_t digit_count(Passage text, Py_ssize_t start) noexcept nogil
cdef bint has_digits_width(Passage text, Py_ssize_t i) noexcept nogil
@cython.locals(in_thousands=bint, zero=bint, area_code=bint, repeated=bint, month=bint)
cdef bint links_digits(
    Passage text, Py_ssize_t start, Py_ssize_t i, Py_ssize_t following, Py_ssize_t links
) noexcept nogil
cdef Py_ssize_t mark_word(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
@cython.locals(ordinal=bint)
cdef Py_ssize_t mark_number(
    Passage text, Py_ssize_t start, Py_ssize_t end, Py_ssize_t links
) noexcept nogil
