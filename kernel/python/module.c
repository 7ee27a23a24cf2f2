#include "binding.h"

#include "../decoder/prior.h"

int to_board(PyObject *object, void *board) {
    if (!PyBytes_Check(object) || PyBytes_Size(object) != sizeof(Board)) {
        PyErr_SetString(PyExc_TypeError, "not a board");
        return 0;
    }
    memcpy(board, PyBytes_AsString(object), sizeof(Board));
    return 1;
}

int to_written(PyObject *object, void *address) {
    Written *written = address;
    if (!PyTuple_Check(object) || PyTuple_Size(object) != 11)
        return PyErr_SetString(PyExc_TypeError, "not a written move"), 0;
    int *fields[] = {&written->pieces,
                     NULL,
                     NULL,
                     &written->promotion,
                     &written->victim,
                     &written->capture,
                     &written->check,
                     &written->castling,
                     &written->wing,
                     &written->victim_wing,
                     &written->relative};
    written->origins = PyLong_AsUnsignedLongLongMask(PyTuple_GetItem(object, 1));
    written->targets = PyLong_AsUnsignedLongLongMask(PyTuple_GetItem(object, 2));
    for (Py_ssize_t i = 0; i < 11; i++)
        if (fields[i]) *fields[i] = (int)PyLong_AsLong(PyTuple_GetItem(object, i));
    return !PyErr_Occurred();
}

PyObject *from_buffer(const Buffer *buffer) {
    return buffer->failed ? PyErr_NoMemory()
                          : PyBytes_FromStringAndSize(buffer->data, (Py_ssize_t)buffer->length);
}

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "movetext.rules._kernel",
                                        .m_size = -1};

PyMODINIT_FUNC PyInit__kernel(void) {
    board_init();
    prior_init();
    PyObject *module = PyModule_Create(&definition);
    if (module &&
        (PyModule_AddFunctions(module, rules_methods) || PyModule_AddFunctions(module, scan_methods) ||
         PyModule_AddFunctions(module, tagging_methods) || PyModule_AddFunctions(module, decode_methods) ||
         PyModule_AddIntConstant(module, "BOARD_SIZE", sizeof(Board))))
        Py_CLEAR(module);
    return module;
}
