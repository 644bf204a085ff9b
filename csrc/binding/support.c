/* Errors, deallocation and array access for the rest of the binding. */
#include "binding/binding.h"

static const char *stage_of(sfx_status status)
{
    if (status == SFX_BAD_LINK) {
        return "link";
    }
    return status == SFX_BAD_VERTEX_SHADER ? "vertex" : "fragment";
}

PyObject *sfx_raise(const sfx_module_state *state, sfx_status status)
{
    PyObject *message = PyUnicode_FromFormat("%s", sfx_failure_message());
    if (!message) {
        return NULL;
    }
    if (status == SFX_NO_MEMORY) {
        PyErr_SetObject(PyExc_MemoryError, message);
    } else if (status == SFX_NO_BACKEND) {
        PyErr_SetObject(state->backend_error, message);
    } else {
        PyObject *arguments = Py_BuildValue("(sO)", stage_of(status), message);
        if (arguments) {
            PyErr_SetObject(state->compile_error, arguments);
            Py_DECREF(arguments);
        }
    }
    Py_DECREF(message);
    return NULL;
}

void sfx_free_object(PyObject *self)
{
    sfx_objects_sweep_if_idle();
    PyTypeObject *type = Py_TYPE(self);
    PyObject_Free(self);
    Py_DECREF(type);
}

bool sfx_borrow_image(PyObject *object, int leading, sfx_image *image)
{
    PyArrayObject *array = (PyArrayObject *)object;
    if (PyArray_Check(object) && PyArray_TYPE(array) == NPY_UINT8 &&
        PyArray_NDIM(array) == leading + 3) {
        const npy_intp *shape = PyArray_DIMS(array) + leading;
        const npy_intp *strides = PyArray_STRIDES(array) + leading;
        if (0 < shape[0] && shape[0] <= SFX_MAX_SIDE && 0 < shape[1] && shape[1] <= SFX_MAX_SIDE &&
            (shape[2] == 3 || shape[2] == 4)) {
            *image = (sfx_image){
                .data = PyArray_DATA(array),
                .height = (int)shape[0],
                .width = (int)shape[1],
                .channels = (int)shape[2],
                .row_stride = strides[0],
                .pixel_stride = strides[1],
                .channel_stride = strides[2],
            };
            return true;
        }
    }
    PyErr_SetString(PyExc_TypeError, "expected a uint8 RGB or RGBA array within the size limit");
    return false;
}

int sfx_image_converter(PyObject *object, void *image)
{
    return sfx_borrow_image(object, 0, image);
}

uint8_t *sfx_borrow_bytes(PyObject *object, npy_intp count, bool writable)
{
    PyArrayObject *array = (PyArrayObject *)object;
    if (PyArray_Check(object) &&
        (PyArray_TYPE(array) == NPY_UINT8 || PyArray_TYPE(array) == NPY_BOOL) &&
        PyArray_IS_C_CONTIGUOUS(array) && PyArray_SIZE(array) == count &&
        (!writable || PyArray_ISWRITEABLE(array))) {
        return PyArray_DATA(array);
    }
    PyErr_Format(PyExc_TypeError, "expected a contiguous array of %zd bytes", (Py_ssize_t)count);
    return NULL;
}

sfx_row_reader *sfx_read_pair(sfx_image first, sfx_image second)
{
    if (first.width != second.width || first.height != second.height) {
        PyErr_SetString(PyExc_ValueError, "the images differ in size");
        return NULL;
    }
    sfx_row_reader *readers = PyMem_Malloc(2 * sizeof *readers);
    if (!readers) {
        PyErr_NoMemory();
        return NULL;
    }
    sfx_row_reader_start(&readers[0], first);
    sfx_row_reader_start(&readers[1], second);
    return readers;
}

PyObject *sfx_new_image(int width, int height)
{
    const npy_intp shape[] = {height, width, 4};
    return PyArray_SimpleNew(3, shape, NPY_UINT8);
}
