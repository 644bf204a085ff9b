/* What the files of the Python binding share. Include it before any other header.
 *
 * The binding is private: the package validates arguments and words the errors. Checks here only
 * keep a mistake in the package from becoming a crash. */
#pragma once

#include <Python.h>

#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL sfx_array_api
#ifndef SFX_IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>
#include <string.h>

#include "draw/job.h"
#include "gl/program.h"
#include "gl/texture.h"
#include "status.h"

typedef struct {
    PyObject *backend_error, *compile_error, *loop_overrun;
    PyTypeObject *program_type, *texture_type, *material_type, *renderer_type;
} sfx_module_state;

typedef struct {
    PyObject_HEAD PyObject *sources; /* owns the text that `program` points to */
    PyObject *uniforms;
    sfx_program program;
} sfx_program_object;

typedef struct {
    PyObject_HEAD PyObject *pixels; /* owns the memory that `texture` points to */
    sfx_texture texture;
} sfx_texture_object;

typedef struct {
    PyObject_HEAD PyObject *program, *input_names; /* own what `material` points to */
    sfx_input *input_table;
    sfx_material material;
} sfx_material_object;

extern PyType_Spec sfx_program_spec, sfx_texture_spec, sfx_material_spec, sfx_renderer_spec;

int sfx_add_ufuncs(PyObject *module);
PyObject *sfx_compare_images(PyObject *module, PyObject *args);
PyObject *sfx_flatten_image(PyObject *module, PyObject *args);
PyObject *sfx_premultiply_image(PyObject *module, PyObject *pixels);
PyObject *sfx_straighten_image(PyObject *module, PyObject *pixels);
PyObject *sfx_halve_image(PyObject *module, PyObject *pixels);
PyObject *sfx_find_disc_in_image(PyObject *module, PyObject *pixels);
PyObject *sfx_quantize_image(PyObject *module, PyObject *args);
PyObject *sfx_pack_image(PyObject *module, PyObject *pixels);

PyObject *sfx_filter_rows(PyObject *module, PyObject *args);
PyObject *sfx_unfilter_rows(PyObject *module, PyObject *args);
PyObject *sfx_estimate_deflated(PyObject *module, PyObject *data);
PyObject *sfx_find_image_changes(PyObject *module, PyObject *args);
PyObject *sfx_keep_image_changes(PyObject *module, PyObject *args);
PyObject *sfx_image_to_yuv(PyObject *module, PyObject *pixels);

/* Two readers of images of one size, to be freed with PyMem_Free, or NULL on error. */
sfx_row_reader *sfx_read_pair(sfx_image first, sfx_image second);

/* An array for packed RGBA, or NULL on error. */
PyObject *sfx_new_image(int width, int height);

/* Turns the core's latest failure into an exception, and returns NULL. */
PyObject *sfx_raise(const sfx_module_state *state, sfx_status status);

/* The last step of deallocating any of our objects. */
void sfx_free_object(PyObject *self);

/* Describes the last three axes of a uint8 array that has `leading` more. False on error. */
bool sfx_borrow_image(PyObject *object, int leading, sfx_image *image);

/* An "O&" converter from an array of shape (H, W, 3 or 4) to an `sfx_image`. */
int sfx_image_converter(PyObject *object, void *image);

/* An "O&" converter to an `sfx_sampling`. */
int sfx_sampling_converter(PyObject *object, void *sampling);

/* The memory of a C-contiguous array of `count` single bytes, or NULL on error. */
uint8_t *sfx_borrow_bytes(PyObject *object, npy_intp count, bool writable);
