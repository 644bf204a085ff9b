/* _core.Material */
#include "binding/binding.h"

static unsigned materials_made;

static bool read_inputs(sfx_material_object *self, PyObject *inputs)
{
    const Py_ssize_t count = PyTuple_Size(inputs);
    self->input_names = PyTuple_New(count);
    self->input_table = PyMem_Calloc((size_t)count + 1, sizeof *self->input_table);
    if (!self->input_names || !self->input_table) {
        PyErr_NoMemory();
        return false;
    }
    for (Py_ssize_t i = 0; i < count; i++) {
        sfx_input *input = &self->input_table[i];
        PyObject *name = NULL;
        if (!PyArg_ParseTuple(PyTuple_GetItem(inputs, i), "Ui", &name, &input->size) ||
            PyTuple_SetItem(self->input_names, i, Py_NewRef(name)) < 0) {
            return false;
        }
        input->name = PyUnicode_AsUTF8AndSize(name, NULL);
        if (!input->name || input->size < 0) {
            PyErr_SetString(PyExc_TypeError, "an input is malformed");
            return false;
        }
    }
    self->material.inputs = self->input_table;
    self->material.input_count = (int)count;
    return true;
}

static int read_flag(PyObject *object, void *flag)
{
    const int truth = PyObject_IsTrue(object);
    *(bool *)flag = truth > 0;
    return truth >= 0;
}

static PyObject *material_new(PyTypeObject *type, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"program",
                            "inputs",
                            "blend",
                            "culled_face",
                            "depth_test",
                            "writes_depth",
                            "premultiplies_color",
                            "follows_mesh",
                            "may_discard",
                            "repeatable",
                            "pixel_ns",
                            "turn_ns",
                            NULL};
    const sfx_module_state *state = PyType_GetModuleState(type);
    sfx_material made = {0};
    sfx_blend *blend = &made.blend;
    sfx_program_object *program = NULL;
    PyObject *inputs = NULL;
    if (!PyArg_ParseTupleAndKeywords(
            args, keywords, "O!O!(IIIIII)IIO&O&O&O&O&dd", names, state->program_type, &program,
            &PyTuple_Type, &inputs, &blend->source, &blend->destination, &blend->source_alpha,
            &blend->destination_alpha, &blend->equation, &blend->alpha_equation, &made.culled_face,
            &made.depth_test, read_flag, &made.writes_depth, read_flag, &made.premultiplies_color,
            read_flag, &made.follows_mesh, read_flag, &made.may_discard, read_flag,
            &made.repeatable, &made.pixel_ns, &made.turn_ns)) {
        return NULL;
    }
    sfx_material_object *self = (sfx_material_object *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->program = Py_NewRef((PyObject *)program);
    self->material = made;
    self->material.serial = ++materials_made;
    self->material.program = &program->program;
    if (!read_inputs(self, inputs)) {
        Py_CLEAR(self);
    }
    return (PyObject *)self;
}

static void material_dealloc(PyObject *object)
{
    sfx_material_object *self = (sfx_material_object *)object;
    PyMem_Free(self->input_table);
    Py_XDECREF(self->input_names);
    Py_XDECREF(self->program);
    sfx_free_object(object);
}

static PyType_Slot slots[] = {
    {Py_tp_new, material_new},
    {Py_tp_dealloc, material_dealloc},
    {0, NULL},
};

PyType_Spec sfx_material_spec = {
    .name = "spritefx._core.Material",
    .basicsize = sizeof(sfx_material_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
