/* _core.compare and _core.flatten, which work on two images of one size and need no GL. */
#include "binding/binding.h"

#include "pixels/alpha.h"
#include "pixels/compare.h"

/* Two readers, to be freed with PyMem_Free, or NULL on error. */
static sfx_row_reader *read_pair(sfx_image first, sfx_image second)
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

PyObject *sfx_compare_images(PyObject *Py_UNUSED(module), PyObject *args)
{
    sfx_image actual;
    sfx_image expected;
    unsigned char tolerance = 0;
    PyObject *ignore = NULL;
    PyObject *out = NULL;
    if (!PyArg_ParseTuple(args, "O&O&bOO", sfx_image_converter, &actual, sfx_image_converter,
                          &expected, &tolerance, &ignore, &out)) {
        return NULL;
    }
    const npy_intp count = (npy_intp)actual.width * actual.height;
    const uint8_t *ignored = ignore == Py_None ? NULL : sfx_borrow_bytes(ignore, count, false);
    uint8_t *errors = out == Py_None ? NULL : sfx_borrow_bytes(out, count, true);
    sfx_row_reader *readers = PyErr_Occurred() ? NULL : read_pair(actual, expected);
    if (!readers) {
        return NULL;
    }
    PyThreadState *thread = PyEval_SaveThread();
    const sfx_difference found = sfx_compare(&readers[0], &readers[1], tolerance, ignored, errors);
    PyEval_RestoreThread(thread);
    PyMem_Free(readers);
    return Py_BuildValue("iL(iiii)", found.max_error, (long long)found.count, found.box.left,
                         found.box.top, found.box.right, found.box.bottom);
}

PyObject *sfx_flatten_image(PyObject *Py_UNUSED(module), PyObject *args)
{
    sfx_image above;
    sfx_image below;
    if (!PyArg_ParseTuple(args, "O&O&", sfx_image_converter, &above, sfx_image_converter, &below)) {
        return NULL;
    }
    sfx_row_reader *readers = read_pair(above, below);
    const npy_intp shape[] = {above.height, above.width, 4};
    PyObject *result = readers ? PyArray_SimpleNew(3, shape, NPY_UINT8) : NULL;
    if (result) {
        sfx_pixel *row = PyArray_DATA((PyArrayObject *)result);
        PyThreadState *thread = PyEval_SaveThread();
        for (int y = 0; y < above.height; y++, row += above.width) {
            sfx_premultiply(row, sfx_read_row(&readers[0], y), above.width);
            sfx_composite(row, row, sfx_read_row(&readers[1], y), above.width);
        }
        PyEval_RestoreThread(thread);
    }
    PyMem_Free(readers);
    return result;
}
