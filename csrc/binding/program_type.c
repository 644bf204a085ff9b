/* _core.Program */
#include "binding/binding.h"

#include "context/context.h"

static PyObject *describe_uniform(const sfx_uniform *uniform)
{
    npy_intp size = uniform->size;
    PyObject *initial = PyArray_SimpleNew(1, &size, NPY_DOUBLE);
    if (initial) {
        memcpy(PyArray_DATA((PyArrayObject *)initial), uniform->initial,
               (size_t)size * sizeof(double));
    }
    return Py_BuildValue("(ssiN)", uniform->name, uniform->type->name, uniform->length, initial);
}

static PyObject *describe_uniforms(const sfx_program *program)
{
    PyObject *uniforms = PyTuple_New(program->uniform_count);
    for (int i = 0; uniforms && i < program->uniform_count; i++) {
        PyObject *uniform = describe_uniform(&program->uniforms[i]);
        if (!uniform || PyTuple_SetItem(uniforms, i, uniform) < 0) {
            Py_CLEAR(uniforms);
        }
    }
    return uniforms;
}

static sfx_status link_now(sfx_program *program)
{
    SFX_TRY(sfx_context_enter());
    const sfx_status status = sfx_program_use(program);
    sfx_context_leave();
    return status;
}

static PyObject *program_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords))
{
    sfx_program program = {0};
    if (!PyArg_ParseTuple(args, "sssss", &program.vertex_source, &program.fragment_source,
                          &program.position_name, &program.color_name, &program.uv_name)) {
        return NULL;
    }
    sfx_program_object *self = (sfx_program_object *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->sources = Py_NewRef(args);
    self->program = program;

    PyThreadState *thread = PyEval_SaveThread();
    const sfx_status status = link_now(&self->program);
    PyEval_RestoreThread(thread);
    self->uniforms = status == SFX_OK ? describe_uniforms(&self->program)
                                      : sfx_raise(PyType_GetModuleState(type), status);
    if (!self->uniforms) {
        Py_CLEAR(self);
    }
    return (PyObject *)self;
}

static void program_dealloc(PyObject *object)
{
    sfx_program_object *self = (sfx_program_object *)object;
    sfx_program_release(&self->program);
    Py_XDECREF(self->sources);
    Py_XDECREF(self->uniforms);
    sfx_free_object(object);
}

static PyObject *get_uniforms(PyObject *self, void *Py_UNUSED(closure))
{
    return Py_NewRef(((sfx_program_object *)self)->uniforms);
}

static PyGetSetDef properties[] = {
    {.name = "uniforms", .get = get_uniforms},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_new, program_new},
    {Py_tp_dealloc, program_dealloc},
    {Py_tp_getset, properties},
    {0, NULL},
};

PyType_Spec sfx_program_spec = {
    .name = "spritefx._core.Program",
    .basicsize = sizeof(sfx_program_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
