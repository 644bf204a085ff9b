/* _core.Sprite.render: turning Python arguments into a job, and running it. */
#include "binding/binding.h"

#include "draw/render.h"

enum {
    MAX_SAMPLERS = 64,
    FIXED_COLUMNS = 10, /* tint, opacity, position, the background's index, and the hole's six */
};

/* What a column points into while the GIL is released. */
typedef struct {
    double number;
    PyObject *array;
} backing;

typedef struct {
    sfx_job job;
    sfx_sampler samplers[MAX_SAMPLERS];
    sfx_column *uniforms;
    backing *backings;
    int backing_count;
} call;

/* Takes `size` numbers for all frames, or `size` for each. */
static bool read_column(call *self, PyObject *value, int size, sfx_column *column)
{
    backing *store = &self->backings[self->backing_count++];
    if (size == 1 && PyFloat_Check(value)) {
        store->number = PyFloat_AsDouble(value);
        *column = (sfx_column){&store->number, 0};
        return true;
    }
    store->array = PyArray_FROMANY(value, NPY_DOUBLE, 0, 0, NPY_ARRAY_IN_ARRAY);
    if (!store->array) {
        return false;
    }
    const npy_intp given = PyArray_SIZE((PyArrayObject *)store->array);
    if (given != size && given != size * self->job.frame_count) {
        PyErr_Format(PyExc_ValueError, "expected %d numbers a frame", size);
        return false;
    }
    *column = (sfx_column){PyArray_DATA((PyArrayObject *)store->array), given == size ? 0 : size};
    return true;
}

static bool read_uniforms(call *self, const sfx_sprite_object *sprite, PyObject *uniforms)
{
    for (int i = 0; i < sprite->sprite.desc.input_count; i++) {
        PyObject *name = PyTuple_GetItem(PyTuple_GetItem(sprite->inputs, i), 0);
        PyObject *value = PyObject_GetItem(uniforms, name);
        const bool read =
            value && read_column(self, value, sprite->input_table[i].size, &self->uniforms[i]);
        Py_XDECREF(value);
        if (!read) {
            return false;
        }
    }
    self->job.uniforms = self->uniforms;
    return true;
}

static bool read_samplers(call *self, PyTypeObject *texture_type, PyObject *pairs)
{
    self->job.samplers = self->samplers;
    self->job.sampler_count = sfx_min((int)PyTuple_Size(pairs), MAX_SAMPLERS);
    for (int i = 0; i < self->job.sampler_count; i++) {
        sfx_texture_object *texture = NULL;
        if (!PyArg_ParseTuple(PyTuple_GetItem(pairs, i), "sO!", &self->samplers[i].name,
                              texture_type, &texture)) {
            return false;
        }
        self->samplers[i].texture = &texture->texture;
    }
    return true;
}

static bool read_hole(call *self, PyObject *hole)
{
    sfx_hole *into = &self->job.hole;
    PyObject *part[6];
    return PyArg_ParseTuple(hole, "OOOOOO", &part[0], &part[1], &part[2], &part[3], &part[4],
                            &part[5]) &&
           read_column(self, part[0], 2, &into->center) &&
           read_column(self, part[1], 1, &into->scale_u) &&
           read_column(self, part[2], 1, &into->scale_v) &&
           read_column(self, part[3], 1, &into->inner) &&
           read_column(self, part[4], 1, &into->outer) &&
           read_column(self, part[5], 1, &into->reach);
}

static bool read_out(call *self, PyObject *out)
{
    sfx_image frame;
    if (!sfx_borrow_image(out, 1, &frame)) {
        return false;
    }
    sfx_job *job = &self->job;
    job->frame_count = PyArray_DIM((PyArrayObject *)out, 0);
    job->width = frame.width;
    job->height = frame.height;
    job->out =
        (sfx_pixel *)sfx_borrow_bytes(out, job->frame_count * job->width * job->height * 4, true);
    return job->out != NULL;
}

static bool read_background(call *self, PyObject *images, PyObject *index)
{
    sfx_job *job = &self->job;
    sfx_image *image = &job->background;
    if (!sfx_borrow_image(images, 1, image) ||
        !read_column(self, index, 1, &job->background_index)) {
        return false;
    }
    job->background_stride = PyArray_STRIDE((PyArrayObject *)images, 0);
    if (image->width == 1 && image->height == 1) { /* a colour */
        image->width = job->width;
        image->height = job->height;
        image->row_stride = image->pixel_stride = 0;
    }
    bool valid = image->width == job->width && image->height == job->height;
    const double count = (double)PyArray_DIM((PyArrayObject *)images, 0);
    for (ptrdiff_t frame = 0; valid && frame < job->frame_count; frame++) {
        const double chosen = *sfx_at(job->background_index, frame);
        valid = 0 <= chosen && chosen < count;
    }
    if (!valid) {
        PyErr_SetString(PyExc_ValueError, "the backgrounds do not fit the frames");
    }
    return valid;
}

static bool read_arguments(call *self, const sfx_sprite_object *sprite,
                           const sfx_module_state *state, PyObject *args)
{
    PyObject *out = NULL;
    PyObject *uniforms = NULL;
    PyObject *samplers = NULL;
    PyObject *hole = NULL;
    PyObject *tint = NULL;
    PyObject *opacity = NULL;
    PyObject *position = NULL;
    PyObject *backgrounds = NULL;
    PyObject *index = NULL;
    const sfx_sprite_desc *desc = &sprite->sprite.desc;
    return PyArg_ParseTuple(args, "OOO!OOOOOO", &out, &uniforms, &PyTuple_Type, &samplers, &hole,
                            &tint, &opacity, &position, &backgrounds, &index) &&
           read_out(self, out) && read_uniforms(self, sprite, uniforms) &&
           read_samplers(self, state->texture_type, samplers) &&
           (!desc->ring_program || read_hole(self, hole)) &&
           read_column(self, tint, 4, &self->job.tint) &&
           read_column(self, opacity, 1, &self->job.opacity) &&
           read_column(self, position, 2, &self->job.position) &&
           ((backgrounds == Py_None && !desc->blends) || read_background(self, backgrounds, index));
}

static PyObject *run(const sfx_job *job, sfx_sprite *sprite, const sfx_module_state *state)
{
    for (ptrdiff_t next = 0; next < job->frame_count;) {
        PyThreadState *thread = PyEval_SaveThread();
        const sfx_status status = sfx_render(sprite, job, &next);
        PyEval_RestoreThread(thread);
        if (status != SFX_OK) {
            return sfx_raise(state, status);
        }
        if (PyErr_CheckSignals() < 0) {
            return NULL;
        }
    }
    Py_RETURN_NONE;
}

PyObject *sfx_sprite_render(PyObject *self, PyObject *args)
{
    sfx_sprite_object *sprite = (sfx_sprite_object *)self;
    const sfx_module_state *state = PyType_GetModuleState(Py_TYPE(self));
    const size_t columns = (size_t)sprite->sprite.desc.input_count + FIXED_COLUMNS;
    call work = {
        .uniforms = PyMem_Calloc(columns, sizeof(sfx_column)),
        .backings = PyMem_Calloc(columns, sizeof(backing)),
    };
    PyObject *result = NULL;
    if (!work.uniforms || !work.backings) {
        PyErr_NoMemory();
    } else if (read_arguments(&work, sprite, state, args)) {
        result = run(&work.job, &sprite->sprite, state);
    }
    for (int i = 0; i < work.backing_count; i++) {
        Py_XDECREF(work.backings[i].array);
    }
    PyMem_Free(work.backings);
    PyMem_Free(work.uniforms);
    return result;
}
