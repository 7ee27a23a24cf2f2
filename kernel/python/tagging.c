#include "binding.h"

static int to_openings(PyObject *object, void *address) {
    Slice table;
    if (!to_slice(object, &table)) return 0;
    *(const Openings **)address = table.length == sizeof(Openings) ? (const Openings *)table.at : NULL;
    return 1;
}

bool read_tagging(PyObject *tuple, Tagging *tagging) {
    PyObject *edits, *value;
    if (!PyTuple_Check(tuple)) return PyErr_SetString(PyExc_TypeError, "not tag edits"), false;
    if (!PyArg_ParseTuple(tuple, "(O&O&)pO!", to_openings, &tagging->openings, to_slice, &tagging->names,
                          &tagging->replace, &PyTuple_Type, &edits))
        return false;
    tagging->edit_count = (int)PyTuple_Size(edits);
    if (!(tagging->edits = calloc((size_t)tagging->edit_count + 1, sizeof(Tag)))) return PyErr_NoMemory();
    for (int i = 0; i < tagging->edit_count; i++) {
        Tag *edit = &tagging->edits[i];
        if (!PyArg_ParseTuple(PyTuple_GetItem(edits, i), "O&O", to_slice, &edit->name, &value) ||
            (value != Py_None && !to_slice(value, &edit->value)))
            return false;
    }
    return true;
}

static PyObject *py_new_openings(PyObject *self, PyObject *args) {
    Slice moves, ends, rows;
    if (!PyArg_ParseTuple(args, "O&O&O&", to_slice, &moves, to_slice, &ends, to_slice, &rows)) return NULL;
    size_t count = ends.length / sizeof(int32_t), start = 0;
    if (count > OPENING_SLOTS / 2 || rows.length < ends.length)
        return PyErr_Format(PyExc_ValueError, "too many openings");
    Openings *openings = calloc(1, sizeof *openings);
    if (!openings) return PyErr_NoMemory();
    for (size_t i = 0; i < count; i++) {
        size_t end = (size_t)((const int32_t *)ends.at)[i];
        if (end < start || end > moves.length) break;
        add_opening(openings, (const Move *)(moves.at + start), (int)((end - start) / sizeof(Move)),
                    ((const int32_t *)rows.at)[i]);
        start = end;
    }
    PyObject *table = PyBytes_FromStringAndSize((const char *)openings, sizeof *openings);
    free(openings);
    return table;
}

static PyObject *py_find_opening(PyObject *self, PyObject *args) {
    const Openings *openings;
    Board start;
    Slice moves;
    if (!PyArg_ParseTuple(args, "O&O&O&", to_openings, &openings, to_board, &start, to_slice, &moves))
        return NULL;
    int plies = (int)(moves.length / sizeof(Move));
    return PyLong_FromLong(openings ? find_opening(openings, &start, (const Move *)moves.at, plies) : -1);
}

PyMethodDef tagging_methods[] = {
    {"new_openings", py_new_openings, METH_VARARGS, NULL},
    {"find_opening", py_find_opening, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
