/* _core.Texture */
#include "binding/binding.h"

static unsigned textures_made;

int sfx_sampling_converter(PyObject *object, void *sampling)
{
    sfx_sampling *into = sampling;
    int deep = 0;
    const int read = PyArg_ParseTuple(object, "iiiip", &into->wrap_s, &into->wrap_t,
                                      &into->min_filter, &into->mag_filter, &deep);
    into->format = deep ? SFX_SHORTS : SFX_BYTES;
    return read;
}

static PyObject *texture_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords))
{
    PyObject *pixels = NULL;
    sfx_image image;
    int premultiplies = 0;
    sfx_sampling sampling;
    if (!PyArg_ParseTuple(args, "OpO&", &pixels, &premultiplies, sfx_sampling_converter,
                          &sampling) ||
        !sfx_borrow_image(pixels, 0, &image)) {
        return NULL;
    }
    sfx_texture_object *self = (sfx_texture_object *)PyType_GenericAlloc(type, 0);
    if (self) {
        self->pixels = Py_NewRef(pixels);
        self->texture = (sfx_texture){.image = image,
                                      .premultiplies = premultiplies,
                                      .sampling = sampling,
                                      .serial = ++textures_made};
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
