/* spritefx._core: the module, its state and its process-wide functions. */
#define SFX_IMPORTS_NUMPY
#include "binding/binding.h"

#include "context/context.h"
#include "draw/guard.h"

static PyObject *describe(PyObject *module, PyObject *Py_UNUSED(ignored))
{
    sfx_context_info info;
    PyThreadState *thread = PyEval_SaveThread();
    const sfx_status status = sfx_context_describe(&info);
    PyEval_RestoreThread(thread);
    if (status != SFX_OK) {
        return sfx_raise(PyModule_GetState(module), status);
    }
    return Py_BuildValue("(sNsss)", info.backend, PyUnicode_DecodeFSDefault(info.library),
                         info.renderer, info.version, info.glsl_version);
}

static PyObject *counters(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(ignored))
{
    return Py_BuildValue("{sLsLsLsLsL}", "draws", (long long)sfx_counted.draws, "objects",
                         (long long)sfx_counted.objects, "programs_linked",
                         (long long)sfx_counted.programs_linked, "uniforms_sent",
                         (long long)sfx_counted.uniforms_sent, "pixels_shaded",
                         (long long)sfx_counted.pixels_shaded);
}

static PyObject *before_fork(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(ignored))
{
    PyThreadState *thread = PyEval_SaveThread();
    sfx_context_before_fork();
    PyEval_RestoreThread(thread);
    Py_RETURN_NONE;
}

static PyObject *after_fork_in_parent(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(ignored))
{
    sfx_context_after_fork(false);
    Py_RETURN_NONE;
}

static PyObject *after_fork_in_child(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(ignored))
{
    sfx_context_after_fork(true);
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    {"describe", describe, METH_NOARGS, NULL},
    {"counters", counters, METH_NOARGS, NULL},
    {"before_fork", before_fork, METH_NOARGS, NULL},
    {"after_fork_in_parent", after_fork_in_parent, METH_NOARGS, NULL},
    {"after_fork_in_child", after_fork_in_child, METH_NOARGS, NULL},
    {"compare", sfx_compare_images, METH_VARARGS, NULL},
    {"flatten", sfx_flatten_image, METH_VARARGS, NULL},
    {"premultiply", sfx_premultiply_image, METH_O, NULL},
    {"straighten", sfx_straighten_image, METH_O, NULL},
    {"halve", sfx_halve_image, METH_O, NULL},
    {"find_disc", sfx_find_disc_in_image, METH_O, NULL},
    {"quantize", sfx_quantize_image, METH_VARARGS, NULL},
    {"pack", sfx_pack_image, METH_O, NULL},
    {"filter_rows", sfx_filter_rows, METH_VARARGS, NULL},
    {"unfilter_rows", sfx_unfilter_rows, METH_VARARGS, NULL},
    {"estimate_deflated", sfx_estimate_deflated, METH_O, NULL},
    {"find_changes", sfx_find_image_changes, METH_VARARGS, NULL},
    {"keep_changes", sfx_keep_image_changes, METH_VARARGS, NULL},
    {"to_yuv", sfx_image_to_yuv, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static bool add_exception(PyObject *module, PyObject **slot, const char *name, const char *doc)
{
    *slot = PyErr_NewExceptionWithDoc(name, doc, PyExc_RuntimeError, NULL);
    return *slot && PyModule_AddType(module, (PyTypeObject *)*slot) == 0;
}

static bool add_type(PyObject *module, PyTypeObject **slot, PyType_Spec *spec)
{
    *slot = (PyTypeObject *)PyType_FromModuleAndSpec(module, spec, NULL);
    return *slot && PyModule_AddType(module, *slot) == 0;
}

static int exec_module(PyObject *module)
{
    sfx_module_state *state = PyModule_GetState(module);
    const bool ready =
        PyArray_ImportNumPyAPI() == 0 && sfx_add_ufuncs(module) == 0 &&
        add_exception(module, &state->backend_error, "spritefx.BackendError",
                      "OpenGL is not available. The message says why, and what to install.") &&
        add_exception(module, &state->compile_error, "spritefx._core.CompileError", NULL) &&
        add_exception(module, &state->loop_overrun, "spritefx._core.LoopOverrunError", NULL) &&
        add_type(module, &state->program_type, &sfx_program_spec) &&
        add_type(module, &state->texture_type, &sfx_texture_spec) &&
        add_type(module, &state->material_type, &sfx_material_spec) &&
        add_type(module, &state->renderer_type, &sfx_renderer_spec) &&
        PyModule_AddStringConstant(module, "AT_UV_PREFIX", SFX_AT_UV_PREFIX) == 0 &&
        PyModule_AddIntConstant(module, "MAX_SIDE", SFX_MAX_SIDE) == 0 &&
        PyModule_AddIntConstant(module, "MAX_LOOP_TURNS", SFX_MAX_LOOP_TURNS) == 0 &&
        PyModule_AddIntConstant(module, "TURNS_A_LEVEL", SFX_TURNS_A_LEVEL) == 0;
    if (!ready) {
        return -1;
    }
    /* A daemon thread may still be rendering when Mesa's exit handlers run. */
    (void)Py_AtExit(sfx_context_shut_down);
    return 0;
}

static int traverse_module(PyObject *module, visitproc visit, void *arg)
{
    sfx_module_state *state = PyModule_GetState(module);
    Py_VISIT(state->backend_error);
    Py_VISIT(state->compile_error);
    Py_VISIT(state->loop_overrun);
    Py_VISIT(state->program_type);
    Py_VISIT(state->texture_type);
    Py_VISIT(state->material_type);
    Py_VISIT(state->renderer_type);
    return 0;
}

static int clear_module(PyObject *module)
{
    sfx_module_state *state = PyModule_GetState(module);
    Py_CLEAR(state->backend_error);
    Py_CLEAR(state->compile_error);
    Py_CLEAR(state->loop_overrun);
    Py_CLEAR(state->program_type);
    Py_CLEAR(state->texture_type);
    Py_CLEAR(state->material_type);
    Py_CLEAR(state->renderer_type);
    return 0;
}

static void free_module(void *module)
{
    clear_module(module);
}

static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, exec_module},
    {0, NULL},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "spritefx._core",
    .m_doc = "The C side of spritefx. Its stub, _core.pyi, describes it.",
    .m_size = sizeof(sfx_module_state),
    .m_methods = functions,
    .m_slots = slots,
    .m_traverse = traverse_module,
    .m_clear = clear_module,
    .m_free = free_module,
};

/* NOLINTNEXTLINE(misc-use-internal-linkage): Python looks it up by name */
PyMODINIT_FUNC PyInit__core(void)
{
    return PyModuleDef_Init(&definition);
}
