/* What the Python bindings share. A position crosses as the bytes of its Board, a line of moves as
   the bytes of its Moves. rules/_kernel.pyi describes every function. */
#ifndef MOVETEXT_BINDING_H
#define MOVETEXT_BINDING_H

#define Py_LIMITED_API 0x030B0000 /* the stable ABI, so that one build serves Python 3.11 and later */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "../archive/tagging.h"
#include "../base/buffer.h"
#include "../rules/spelling.h"

int to_board(PyObject *object, void *board);          /* for the "O&" format */
int to_written(PyObject *object, void *written);      /* likewise */
int to_slice(PyObject *object, void *slice);          /* likewise; it borrows the bytes */
bool read_tagging(PyObject *tuple, Tagging *tagging); /* the caller frees its edits */
PyObject *from_buffer(const Buffer *buffer);

extern PyMethodDef rules_methods[], scan_methods[], tagging_methods[], decode_methods[];

#endif
