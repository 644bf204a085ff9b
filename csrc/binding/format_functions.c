/* The functions of _core that the file formats use. */
#include "binding/binding.h"

#include "pixels/changes.h"
#include "pixels/png_filter.h"
#include "pixels/png_unfilter.h"
#include "pixels/yuv.h"

static const uint8_t ZEROS[4 * SFX_MAX_SIDE]; /* for the row above the first */

PyObject *sfx_filter_rows(PyObject *Py_UNUSED(module), PyObject *args)
{
    sfx_image image;
    int filter = 0;
    int top = 0;
    int bottom = 0;
    int step = 0;
    if (!PyArg_ParseTuple(args, "O&iiii", sfx_image_converter, &image, &filter, &top, &bottom,
                          &step)) {
        return NULL;
    }
    if (top < 0 || bottom <= top || bottom > image.height || step < 1) {
        PyErr_SetString(PyExc_ValueError, "there are no such rows");
        return NULL;
    }
    const int length = 4 * image.width;
    const Py_ssize_t rows = (bottom - top - 1) / step + 1;
    sfx_row_reader *readers = sfx_read_pair(image, image);
    PyObject *result = readers ? PyBytes_FromStringAndSize(NULL, rows * (length + 1)) : NULL;
    if (result) {
        uint8_t *out = (uint8_t *)PyBytes_AsString(result);
        PyThreadState *thread = PyEval_SaveThread();
        for (int y = top; y < bottom; y += step, out += length + 1) {
            const void *above =
                y ? (const void *)sfx_read_row(&readers[(y - 1) % 2], y - 1) : ZEROS;
            const void *row = sfx_read_row(&readers[y % 2], y);
            sfx_filter_row(out, row, above, length, (sfx_filter)filter);
        }
        PyEval_RestoreThread(thread);
    }
    PyMem_Free(readers);
    return result;
}

PyObject *sfx_unfilter_rows(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *filtered = NULL;
    PyObject *pixels = NULL;
    int top = 0;
    int bottom = 0;
    sfx_image image;
    if (!PyArg_ParseTuple(args, "SOii", &filtered, &pixels, &top, &bottom) ||
        !sfx_image_converter(pixels, &image)) {
        return NULL;
    }
    const npy_intp length = (npy_intp)image.width * image.channels;
    uint8_t *out = sfx_borrow_bytes(pixels, image.height * length, true);
    if (!out) {
        return NULL;
    }
    if (top < 0 || bottom <= top || bottom > image.height) {
        PyErr_SetString(PyExc_ValueError, "there are no such rows");
        return NULL;
    }
    if (PyBytes_Size(filtered) != (bottom - top) * (length + 1)) {
        Py_RETURN_FALSE;
    }
    const uint8_t *in = (const uint8_t *)PyBytes_AsString(filtered);
    PyThreadState *thread = PyEval_SaveThread();
    const bool sound = sfx_unfilter(out + top * length, in, top ? out + (top - 1) * length : ZEROS,
                                    image.width, bottom - top, image.channels);
    PyEval_RestoreThread(thread);
    return PyBool_FromLong(sound);
}

PyObject *sfx_estimate_deflated(PyObject *Py_UNUSED(module), PyObject *data)
{
    const char *bytes = PyBytes_AsString(data);
    if (!bytes) {
        return NULL;
    }
    const size_t count = (size_t)PyBytes_Size(data);
    const sfx_size_estimate found = sfx_estimate_size((const uint8_t *)bytes, count);
    return Py_BuildValue("dd", found.huffman, found.runs);
}

static sfx_row_reader *read_two_images(PyObject *args)
{
    sfx_image first;
    sfx_image second;
    return PyArg_ParseTuple(args, "O&O&", sfx_image_converter, &first, sfx_image_converter, &second)
               ? sfx_read_pair(first, second)
               : NULL;
}

PyObject *sfx_find_image_changes(PyObject *Py_UNUSED(module), PyObject *args)
{
    sfx_row_reader *readers = read_two_images(args);
    if (!readers) {
        return NULL;
    }
    PyThreadState *thread = PyEval_SaveThread();
    const sfx_changes found = sfx_find_changes(&readers[0], &readers[1]);
    PyEval_RestoreThread(thread);
    PyMem_Free(readers);
    return Py_BuildValue("(iiii)LN", found.box.left, found.box.top, found.box.right,
                         found.box.bottom, (long long)found.count,
                         PyBool_FromLong(found.are_opaque));
}

PyObject *sfx_keep_image_changes(PyObject *Py_UNUSED(module), PyObject *args)
{
    sfx_row_reader *readers = read_two_images(args);
    PyObject *result = readers ? sfx_new_image(readers->image.width, readers->image.height) : NULL;
    if (result) {
        const int width = readers->image.width;
        sfx_pixel *row = PyArray_DATA((PyArrayObject *)result);
        PyThreadState *thread = PyEval_SaveThread();
        for (int y = 0; y < readers->image.height; y++, row += width) {
            sfx_keep_changes(row, sfx_read_row(&readers[0], y), sfx_read_row(&readers[1], y),
                             width);
        }
        PyEval_RestoreThread(thread);
    }
    PyMem_Free(readers);
    return result;
}

PyObject *sfx_image_to_yuv(PyObject *Py_UNUSED(module), PyObject *pixels)
{
    sfx_image image;
    if (!sfx_borrow_image(pixels, 0, &image)) {
        return NULL;
    }
    struct {
        sfx_row_reader reader;
        sfx_pixel spare[2][SFX_MAX_SIDE];
    } *work = PyMem_Malloc(sizeof *work);
    const npy_intp shape[] = {(npy_intp)(image.height + 1) / 2 * 3, image.width + image.width % 2};
    PyObject *result = work ? PyArray_SimpleNew(2, shape, NPY_UINT8) : PyErr_NoMemory();
    if (result) {
        uint8_t *planes = PyArray_DATA((PyArrayObject *)result);
        PyThreadState *thread = PyEval_SaveThread();
        sfx_row_reader_start(&work->reader, image);
        sfx_to_yuv(&work->reader, planes, work->spare);
        PyEval_RestoreThread(thread);
    }
    PyMem_Free(work);
    return result;
}
