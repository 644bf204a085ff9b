/* _core.Texture */
#include "binding/binding.h"

static PyObject *texture_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords))
{
    PyObject *pixels = NULL;
    sfx_image image;
    if (!PyArg_ParseTuple(args, "O", &pixels) || !sfx_borrow_image(pixels, 0, &image)) {
        return NULL;
    }
    sfx_texture_object *self = (sfx_texture_object *)PyType_GenericAlloc(type, 0);
    if (self) {
        self->pixels = Py_NewRef(pixels);
        self->texture.image = image;
    }
    return (PyObject *)self;
}

static void texture_dealloc(PyObject *object)
{
    sfx_texture_object *self = (sfx_texture_object *)object;
    sfx_texture_release(&self->texture);
    Py_XDECREF(self->pixels);
    sfx_free_object(object);
}

static PyType_Slot slots[] = {
    {Py_tp_new, texture_new},
    {Py_tp_dealloc, texture_dealloc},
    {0, NULL},
};

PyType_Spec sfx_texture_spec = {
    .name = "spritefx._core.Texture",
    .basicsize = sizeof(sfx_texture_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
