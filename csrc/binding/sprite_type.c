/* _core.Sprite: making and freeing one. Its one method is in sprite_render.c. */
#include "binding/binding.h"

#include "draw/render.h"

static bool read_input(PyObject *entry, sfx_input *input)
{
    PyObject *solid = NULL;
    if (!PyArg_ParseTuple(entry, "siO", &input->name, &input->size, &solid)) {
        return false;
    }
    PyArrayObject *array = (PyArrayObject *)solid;
    if (PyArray_Check(solid) && PyArray_TYPE(array) == NPY_DOUBLE && PyArray_ISCARRAY_RO(array) &&
        PyArray_SIZE(array) == input->size) {
        input->solid = PyArray_DATA(array);
    } else if (solid != Py_None || input->size < 1) {
        PyErr_Format(PyExc_TypeError, "input %s is malformed", input->name);
        return false;
    }
    return true;
}

static bool read_inputs(sfx_sprite_object *self)
{
    const Py_ssize_t count = PyTuple_Size(self->inputs);
    self->input_table = PyMem_Calloc((size_t)count + 1, sizeof *self->input_table);
    if (!self->input_table) {
        PyErr_NoMemory();
        return false;
    }
    for (Py_ssize_t i = 0; i < count; i++) {
        if (!read_input(PyTuple_GetItem(self->inputs, i), &self->input_table[i])) {
            return false;
        }
    }
    self->sprite.desc.inputs = self->input_table;
    self->sprite.desc.input_count = (int)count;
    return true;
}

static int read_quad(PyObject *corners, void *quad)
{
    sfx_vertex *v = quad;
    return PyArg_ParseTuple(corners, "(ffff)(ffff)(ffff)(ffff)", &v[0].x, &v[0].y, &v[0].u, &v[0].v,
                            &v[1].x, &v[1].y, &v[1].u, &v[1].v, &v[2].x, &v[2].y, &v[2].u, &v[2].v,
                            &v[3].x, &v[3].y, &v[3].u, &v[3].v);
}

static int read_blend(PyObject *factors, void *address)
{
    sfx_sprite_desc *desc = address;
    desc->blends = factors != Py_None;
    return !desc->blends ||
           PyArg_ParseTuple(factors, "II", &desc->source_factor, &desc->destination_factor);
}

static PyObject *sprite_new(PyTypeObject *type, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"size",         "quad",         "texture", "program",
                            "ring_program", "inputs",       "covers",  "stackable",
                            "blend",        "guarded_area", NULL};
    const sfx_module_state *state = PyType_GetModuleState(type);
    sfx_sprite_desc desc = {0};
    sfx_texture_object *texture = NULL;
    sfx_program_object *program = NULL;
    PyObject *ring = NULL;
    PyObject *inputs = NULL;
    int covers = 0;
    int stackable = 0;
    if (!PyArg_ParseTupleAndKeywords(
            args, keywords, "(ii)O&O!O!OO!ppO&i", names, &desc.width, &desc.height, read_quad,
            desc.quad, state->texture_type, &texture, state->program_type, &program, &ring,
            &PyTuple_Type, &inputs, &covers, &stackable, read_blend, &desc, &desc.guarded_area)) {
        return NULL;
    }
    if (sfx_min(desc.width, desc.height) < 1 || sfx_max(desc.width, desc.height) > SFX_MAX_SIDE ||
        (ring != Py_None && !Py_IS_TYPE(ring, state->program_type))) {
        PyErr_SetString(PyExc_TypeError, "bad size or ring program");
        return NULL;
    }
    desc.texture = &texture->texture;
    desc.program = &program->program;
    desc.ring_program = ring == Py_None ? NULL : &((sfx_program_object *)ring)->program;
    desc.covers = covers;
    desc.stackable = stackable;

    sfx_sprite_object *self = (sfx_sprite_object *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->sprite.desc = desc;
    self->inputs = inputs;
    self->owned = PyTuple_Pack(4, texture, program, ring, inputs);
    if (!self->owned || !read_inputs(self)) {
        Py_CLEAR(self);
    }
    return (PyObject *)self;
}

static void sprite_dealloc(PyObject *object)
{
    sfx_sprite_object *self = (sfx_sprite_object *)object;
    sfx_sprite_release(&self->sprite);
    PyMem_Free(self->input_table);
    Py_XDECREF(self->owned);
    sfx_free_object(object);
}

static PyMethodDef methods[] = {
    {"render", sfx_sprite_render, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_new, sprite_new},
    {Py_tp_dealloc, sprite_dealloc},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec sfx_sprite_spec = {
    .name = "spritefx._core.Sprite",
    .basicsize = sizeof(sfx_sprite_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
