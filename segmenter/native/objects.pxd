# Making lists and tuples with no more work than it takes. `buffers` has the uncompiled twins.

from cpython.list cimport PyList_GET_ITEM, PyList_New, PyList_SET_ITEM
from cpython.object cimport PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Fast_ITEMS

from segmenter.native.pointers cimport __builtin_prefetch

cdef extern from "Python.h":
    void Py_SET_TYPE(object instance, PyTypeObject* kind)
    void PyObject_GC_UnTrack(void* instance)

cdef inline list new_list(Py_ssize_t size):
    return PyList_New(size)

cdef inline void put(list target, Py_ssize_t i, object value) noexcept:
    Py_INCREF(value)
    PyList_SET_ITEM(target, i, value)

cdef inline void prefetch_place(list source, Py_ssize_t i) noexcept:
    __builtin_prefetch(PySequence_Fast_ITEMS(source) + i)

cdef inline void prefetch_item(list source, Py_ssize_t i) noexcept:
    __builtin_prefetch(PyList_GET_ITEM(source, i))

cdef inline object as_named(type kind, tuple fields):
    # A named tuple is laid out as a plain one, and keeps a reference to its class.
    PyObject_GC_UnTrack(<void*> fields)
    Py_INCREF(kind)
    Py_SET_TYPE(fields, <PyTypeObject*> kind)
    return fields
