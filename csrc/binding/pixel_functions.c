/* The functions of _core that work on images, and need no GL. */
#include "binding/binding.h"

#include "pixels/alpha.h"
#include "pixels/compare.h"
#include "pixels/disc.h"
#include "pixels/map.h"
#include "pixels/palette.h"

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
    sfx_row_reader *readers = PyErr_Occurred() ? NULL : sfx_read_pair(actual, expected);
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
    sfx_row_reader *readers = sfx_read_pair(above, below);
    PyObject *result = readers ? sfx_new_image(above.width, above.height) : NULL;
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

typedef enum {
    KEEP_ALPHA,
    PREMULTIPLY,
    STRAIGHTEN,
} conversion;

static PyObject *converted(PyObject *pixels, conversion wanted)
{
    sfx_image image;
    if (!sfx_borrow_image(pixels, 0, &image)) {
        return NULL;
    }
    sfx_row_reader *reader = sfx_read_pair(image, image);
    PyObject *result = reader ? sfx_new_image(image.width, image.height) : NULL;
    if (result) {
        sfx_pixel *row = PyArray_DATA((PyArrayObject *)result);
        for (int y = 0; y < image.height; y++, row += image.width) {
            memcpy(row, sfx_read_row(reader, y), (size_t)image.width * sizeof *row);
            if (wanted == PREMULTIPLY) {
                sfx_premultiply(row, row, image.width);
            } else if (wanted == STRAIGHTEN) {
                sfx_unpremultiply(row, image.width);
            }
        }
    }
    PyMem_Free(reader);
    return result;
}

PyObject *sfx_pack_image(PyObject *Py_UNUSED(module), PyObject *pixels)
{
    return converted(pixels, KEEP_ALPHA);
}

PyObject *sfx_premultiply_image(PyObject *Py_UNUSED(module), PyObject *pixels)
{
    return converted(pixels, PREMULTIPLY);
}

PyObject *sfx_straighten_image(PyObject *Py_UNUSED(module), PyObject *pixels)
{
    return converted(pixels, STRAIGHTEN);
}

PyObject *sfx_halve_image(PyObject *Py_UNUSED(module), PyObject *pixels)
{
    sfx_map map = {.count = 1};
    if (!sfx_borrow_image(pixels, 0, map.levels)) {
        return NULL;
    }
    sfx_map_reader *reader = PyMem_Malloc(sizeof *reader);
    const int width = (map.levels->width + 1) / 2;
    const int height = (map.levels->height + 1) / 2;
    PyObject *result = reader ? sfx_new_image(width, height) : PyErr_NoMemory();
    if (result) {
        sfx_pixel *row = PyArray_DATA((PyArrayObject *)result);
        PyThreadState *thread = PyEval_SaveThread();
        /* The slight shift keeps the centre of an odd last column or row within the picture. */
        sfx_map_reader_start(reader, &map, (sfx_map_view){-1e-6, -1e-6, 2, {0, 0, width, height}});
        for (int y = 0; y < height; y++, row += width) {
            if (!sfx_map_read_row(reader, y, row)) {
                sfx_unpremultiply(row, width);
            }
        }
        PyEval_RestoreThread(thread);
    }
    PyMem_Free(reader);
    return result;
}

PyObject *sfx_find_disc_in_image(PyObject *Py_UNUSED(module), PyObject *pixels)
{
    sfx_image image;
    sfx_disc disc;
    if (!sfx_borrow_image(pixels, 0, &image)) {
        return NULL;
    }
    if (!sfx_find_disc(image, &disc)) {
        Py_RETURN_NONE;
    }
    return Py_BuildValue("dddN", disc.x, disc.y, disc.radius, PyBool_FromLong(disc.from_alpha));
}

PyObject *sfx_quantize_image(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *frame = NULL;
    PyObject *mask = NULL;
    int most = 0;
    sfx_image image;
    if (!PyArg_ParseTuple(args, "OOi", &frame, &mask, &most) ||
        !sfx_borrow_image(frame, 0, &image)) {
        return NULL;
    }
    const npy_intp shape[] = {image.height, image.width};
    const npy_intp count = shape[0] * shape[1];
    const sfx_pixel *pixels = (const sfx_pixel *)sfx_borrow_bytes(frame, 4 * count, false);
    const uint8_t *wanted = pixels ? sfx_borrow_bytes(mask, count, false) : NULL;
    PyObject *indexes = wanted ? PyArray_SimpleNew(2, shape, NPY_UINT8) : NULL;
    if (!indexes) {
        return NULL;
    }
    sfx_palette palette = {.size = sfx_clamp(most, 1, SFX_PALETTE_SIZE)};
    uint8_t *out = PyArray_DATA((PyArrayObject *)indexes);
    PyThreadState *thread = PyEval_SaveThread();
    const bool done = sfx_quantize(pixels, wanted, (size_t)count, out, &palette);
    PyEval_RestoreThread(thread);
    if (!done) {
        Py_DECREF(indexes);
        return PyErr_NoMemory();
    }
    return Py_BuildValue(
        "NN", indexes,
        PyBytes_FromStringAndSize((const char *)palette.colors, sizeof palette.colors));
}
