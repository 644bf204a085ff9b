/* Reading passes, draws and columns. */
#include "binding/job_reader.h"

enum {
    COLUMNS_A_DRAW = 4, /* besides its inputs: the mesh, transform, tint and opacity */
    COLUMNS_A_PASS = 2,
    COLUMNS_A_HOLE = 9,
};

static bool refuse(const char *message)
{
    PyErr_SetString(PyExc_ValueError, message);
    return false;
}

/* The items of a tuple that has exactly `count`, borrowed. */
static bool unpack(PyObject *tuple, PyObject **items, Py_ssize_t count)
{
    if (!PyTuple_Check(tuple) || PyTuple_Size(tuple) != count) {
        return refuse("a pass, draw or hole has the wrong form");
    }
    for (Py_ssize_t i = 0; i < count; i++) {
        items[i] = PyTuple_GetItem(tuple, i);
    }
    return true;
}

/* Takes `size` numbers for all frames, or `size` for each. */
static bool read_column(sfx_job_reader *self, PyObject *value, int size, sfx_column *column)
{
    sfx_backing *store = &self->backings[self->backings_used++];
    if (size == 1 && PyFloat_Check(value)) {
        store->number = PyFloat_AsDouble(value);
        *column = (sfx_column){&store->number, 0};
        return true;
    }
    const bool ready = PyArray_CheckExact(value) &&
                       PyArray_TYPE((PyArrayObject *)value) == NPY_DOUBLE &&
                       PyArray_ISCARRAY_RO((PyArrayObject *)value);
    store->array =
        ready ? Py_NewRef(value) : PyArray_FROMANY(value, NPY_DOUBLE, 0, 0, NPY_ARRAY_IN_ARRAY);
    if (!store->array) {
        return false;
    }
    const npy_intp given = PyArray_SIZE((PyArrayObject *)store->array);
    if (given != size && given != size * self->job.frame_count) {
        return refuse("a column fits neither one frame nor all");
    }
    *column = (sfx_column){PyArray_DATA((PyArrayObject *)store->array), given == size ? 0 : size};
    return true;
}

static bool read_sampler(const sfx_module_state *state, PyObject *source, int passes_before,
                         sfx_value *value)
{
    if (Py_IS_TYPE(source, state->texture_type)) {
        value->texture = &((sfx_texture_object *)source)->texture;
        return true;
    }
    const long pass = PyLong_AsLong(source);
    value->pass = (int)pass;
    return (0 <= pass && pass < passes_before) || refuse("a sampler has no texture");
}

static sfx_value *claim_values(sfx_job_reader *self, const sfx_material *material)
{
    sfx_value *values = self->values + self->values_used;
    self->values_used += material->input_count;
    return values;
}

static bool read_values(sfx_job_reader *self, const sfx_module_state *state,
                        const sfx_material_object *owner, PyObject *given, sfx_draw *draw)
{
    sfx_value *values = claim_values(self, &owner->material);
    draw->values = values;
    for (int i = 0; i < owner->material.input_count; i++) {
        const sfx_input *input = &owner->material.inputs[i];
        PyObject *value = PyDict_GetItem(given, PyTuple_GetItem(owner->input_names, i));
        if (!value) {
            PyErr_Format(PyExc_ValueError, "input %s has no value", input->name);
            return false;
        }
        if (input->size ? !read_column(self, value, input->size, &values[i].numbers)
                        : !read_sampler(state, value, self->job.pass_count, &values[i])) {
            return false;
        }
    }
    return true;
}

static bool read_mesh(sfx_job_reader *self, PyObject *mesh, sfx_draw *draw)
{
    PyArrayObject *array = (PyArrayObject *)mesh;
    const npy_intp count = PyArray_Check(mesh) && PyArray_NDIM(array) >= 2
                               ? PyArray_DIM(array, PyArray_NDIM(array) - 2)
                               : 0;
    if (count < 3 || count > INT_MAX / SFX_MESH_NUMBERS) {
        return refuse("a mesh needs triangles");
    }
    draw->vertex_count = (int)count;
    return read_column(self, mesh, SFX_MESH_NUMBERS * draw->vertex_count, &draw->mesh);
}

static bool read_draw(sfx_job_reader *self, const sfx_module_state *state, PyObject *given)
{
    enum {
        MATERIAL,
        VALUES,
        MESH,
        TRANSFORM,
        TINT,
        OPACITY,
        UNREAD,
        FIELDS
    };
    PyObject *field[FIELDS];
    if (!unpack(given, field, FIELDS)) {
        return false;
    }
    const sfx_material_object *owner = (const sfx_material_object *)field[MATERIAL];
    sfx_draw *draw = &self->draws[self->draws_used++];
    draw->material = &owner->material;
    return read_values(self, state, owner, field[VALUES], draw) &&
           read_mesh(self, field[MESH], draw) &&
           read_column(self, field[TRANSFORM], SFX_TRANSFORM_NUMBERS, &draw->transform) &&
           read_column(self, field[TINT], 4, &draw->tint) &&
           read_column(self, field[OPACITY], 1, &draw->opacity);
}

static bool read_background(sfx_job_reader *self, PyObject *images, PyObject *index, sfx_pass *pass)
{
    sfx_image *image = &pass->background;
    if (!sfx_borrow_image(images, 1, image) ||
        !read_column(self, index, 1, &pass->background_index)) {
        return false;
    }
    pass->background_stride = PyArray_STRIDE((PyArrayObject *)images, 0);
    if (image->width == 1 && image->height == 1) { /* a colour */
        image->width = pass->width;
        image->height = pass->height;
        image->row_stride = image->pixel_stride = 0;
    }
    bool valid = image->width == pass->width && image->height == pass->height;
    const double count = (double)PyArray_DIM((PyArrayObject *)images, 0);
    for (ptrdiff_t frame = 0; valid && frame < self->job.frame_count; frame++) {
        const double chosen = *sfx_at(pass->background_index, frame);
        valid = 0 <= chosen && chosen < count;
    }
    return valid || refuse("the backgrounds do not fit the frames");
}

static bool read_map(sfx_job_reader *self, PyObject *given, sfx_map *map, sfx_pass *pass)
{
    PyObject *levels = NULL;
    PyObject *view = NULL;
    int nearest = 0;
    if (!PyArg_ParseTuple(given, "O!pO", &PyTuple_Type, &levels, &nearest, &view)) {
        return false;
    }
    if (PyTuple_Size(levels) < 1 || PyTuple_Size(levels) > SFX_MAX_LEVELS) {
        return refuse("a map has the wrong number of levels");
    }
    for (; map->count < PyTuple_Size(levels); map->count++) {
        if (!sfx_borrow_image(PyTuple_GetItem(levels, map->count), 0, &map->levels[map->count])) {
            return false;
        }
    }
    map->nearest = nearest;
    pass->map = map;
    return read_column(self, view, SFX_VIEW_NUMBERS, &pass->map_view);
}

static bool read_size(PyObject *size, int *width, int *height)
{
    return PyArg_ParseTuple(size, "ii", width, height) &&
           ((sfx_min(*width, *height) > 0 && sfx_max(*width, *height) <= SFX_MAX_SIDE) ||
            refuse("a size is out of range"));
}

enum {
    SIZE,
    DRAWS,
    BACKGROUNDS,
    BACKGROUND_INDEX,
    SAMPLING,
    MAP,
    IS_PARTIAL,
    PASS_FIELDS
};

static bool read_pass(sfx_job_reader *self, const sfx_module_state *state, PyObject *given)
{
    PyObject *field[PASS_FIELDS];
    sfx_pass *pass = &self->passes[self->job.pass_count];
    if (!unpack(given, field, PASS_FIELDS) ||
        !read_size(field[SIZE], &pass->width, &pass->height)) {
        return false;
    }
    pass->draws = self->draws + self->draws_used;
    pass->draw_count = (int)PyList_Size(field[DRAWS]);
    for (int i = 0; i < pass->draw_count; i++) {
        if (!read_draw(self, state, PyList_GetItem(field[DRAWS], i))) {
            return false;
        }
    }
    sfx_map *map = &self->maps[self->job.pass_count++];
    pass->is_partial = Py_IsTrue(field[IS_PARTIAL]);
    return (field[MAP] == Py_None || read_map(self, field[MAP], map, pass)) &&
           (field[SAMPLING] == Py_None ||
            sfx_sampling_converter(field[SAMPLING], &pass->sampling)) &&
           (field[BACKGROUNDS] == Py_None ||
            read_background(self, field[BACKGROUNDS], field[BACKGROUND_INDEX], pass));
}

static bool read_band(sfx_job_reader *self, PyObject *given, sfx_band *band)
{
    PyObject *field[3];
    return unpack(given, field, 3) && read_column(self, field[0], 2, &band->center) &&
           read_column(self, field[1], 1, &band->inner) &&
           read_column(self, field[2], 1, &band->outer);
}

static bool read_shape(sfx_job_reader *self, PyObject *given, sfx_hole *hole)
{
    PyObject *field[5];
    return unpack(given, field, 5) && read_column(self, field[0], 1, &hole->scale_u) &&
           read_column(self, field[1], 1, &hole->scale_v) &&
           read_column(self, field[2], 1, &hole->reach) && read_band(self, field[3], &hole->edge) &&
           (field[4] == Py_None || read_band(self, field[4], &hole->line));
}

static bool read_hole(sfx_job_reader *self, const sfx_module_state *state, PyObject *given)
{
    enum {
        RING_MATERIAL,
        GET_RAW_MATERIAL,
        SPRITE_SIZE,
        SOLID,
        SHAPE,
        FIELDS
    };
    PyObject *field[FIELDS];
    sfx_hole *hole = &self->hole;
    if (!unpack(given, field, FIELDS) ||
        !read_size(field[SPRITE_SIZE], &hole->width, &hole->height)) {
        return false;
    }
    const sfx_material_object *ring = (const sfx_material_object *)field[RING_MATERIAL];
    if (self->job.pass_count != 1 || self->draws_used != 1 || self->job.output != SFX_STRAIGHT ||
        !Py_IS_TYPE(field[RING_MATERIAL], state->material_type) || !PyDict_Check(field[SOLID]) ||
        ring->material.input_count != self->draws->material->input_count) {
        return refuse("this job cannot have a hole");
    }
    sfx_value *solid = claim_values(self, &ring->material);
    self->spare_values = claim_values(self, &ring->material);
    for (int i = 0; i < ring->material.input_count; i++) {
        PyObject *value = PyDict_GetItem(field[SOLID], PyTuple_GetItem(ring->input_names, i));
        if (value && !read_column(self, value, ring->material.inputs[i].size, &solid[i].numbers)) {
            return false;
        }
    }
    hole->ring_material = &ring->material;
    hole->solid = solid;
    self->get_raw_material = field[GET_RAW_MATERIAL];
    return read_shape(self, field[SHAPE], hole);
}

/* Checks the types of what holds the passes and draws, and makes room for them all. */
static bool allocate(sfx_job_reader *self, const sfx_module_state *state, PyObject *passes)
{
    const size_t pass_count = (size_t)PyList_Size(passes);
    size_t draws = 0;
    size_t inputs = 0;
    for (size_t i = 0; i < pass_count; i++) {
        PyObject *field[PASS_FIELDS];
        if (!unpack(PyList_GetItem(passes, (Py_ssize_t)i), field, PASS_FIELDS) ||
            !PyList_Check(field[DRAWS])) {
            return refuse("a pass has the wrong form");
        }
        for (Py_ssize_t j = 0; j < PyList_Size(field[DRAWS]); j++, draws++) {
            PyObject *draw = PyList_GetItem(field[DRAWS], j);
            if (!PyTuple_Check(draw) || PyTuple_Size(draw) < 2 ||
                !Py_IS_TYPE(PyTuple_GetItem(draw, 0), state->material_type) ||
                !PyDict_Check(PyTuple_GetItem(draw, 1))) {
                return refuse("a draw has the wrong form");
            }
            inputs +=
                (size_t)((sfx_material_object *)PyTuple_GetItem(draw, 0))->material.input_count;
        }
    }
    const size_t values = inputs * (draws == 1 ? 3 : 1); /* a lone draw may have a hole */
    self->passes = PyMem_Calloc(pass_count, sizeof *self->passes);
    self->maps = PyMem_Calloc(pass_count, sizeof *self->maps);
    self->draws = PyMem_Calloc(draws, sizeof *self->draws);
    self->values = PyMem_Calloc(values, sizeof *self->values);
    self->backings =
        PyMem_Calloc(values + COLUMNS_A_DRAW * draws + COLUMNS_A_PASS * pass_count + COLUMNS_A_HOLE,
                     sizeof *self->backings);
    self->job.passes = self->passes;
    return (self->passes && self->maps && self->draws && self->values && self->backings) ||
           PyErr_NoMemory();
}

static bool read_out(sfx_job *job, PyObject *out)
{
    PyArrayObject *array = (PyArrayObject *)out;
    if (PyArray_NDIM(array) != 4 || PyArray_DIM(array, 3) != 4 || !PyArray_ISCARRAY(array) ||
        (PyArray_TYPE(array) != NPY_UINT8 && PyArray_TYPE(array) != NPY_FLOAT)) {
        return refuse("out must be packed, writable RGBA frames of bytes or floats");
    }
    job->frame_count = PyArray_DIM(array, 0);
    job->output = PyArray_TYPE(array) == NPY_FLOAT ? SFX_RAW : SFX_STRAIGHT;
    job->out = PyArray_DATA(array);
    job->frame_bytes = PyArray_DIM(array, 1) * PyArray_DIM(array, 2) * 4 * PyArray_ITEMSIZE(array);
    return true;
}

bool sfx_read_job(sfx_job_reader *reader, const sfx_module_state *state, PyObject *out,
                  PyObject *passes, PyObject *hole)
{
    if (!read_out(&reader->job, out) || !allocate(reader, state, passes)) {
        return false;
    }
    while (reader->job.pass_count < PyList_Size(passes)) {
        if (!read_pass(reader, state, PyList_GetItem(passes, reader->job.pass_count))) {
            return false;
        }
    }
    const npy_intp *shape = PyArray_DIMS((PyArrayObject *)out);
    if (!reader->job.pass_count || sfx_last_pass(&reader->job)->height != shape[1] ||
        sfx_last_pass(&reader->job)->width != shape[2]) {
        return refuse("the last pass does not fit out");
    }
    return hole == Py_None || read_hole(reader, state, hole);
}

void sfx_job_reader_release(sfx_job_reader *reader)
{
    for (int i = 0; i < reader->backings_used; i++) {
        Py_XDECREF(reader->backings[i].array);
    }
    PyMem_Free(reader->backings);
    PyMem_Free(reader->values);
    PyMem_Free(reader->draws);
    PyMem_Free(reader->maps);
    PyMem_Free(reader->passes);
}
