/* _core.Renderer: running a job without the GIL, and answering signals between its turns. */
#include "binding/job_reader.h"

#include "context/context.h"
#include "hole/accelerator.h"
#include "platform/clock.h"

static const double TURN_SECONDS = 0.05;

typedef struct {
    PyObject_HEAD sfx_workspace workspace;
    sfx_layer layer;
    bool busy;
} renderer_object;

/* One of the two is in use. */
typedef struct {
    sfx_run plain;
    sfx_hole_run accelerated;
} any_run;

static bool is_done(const any_run *run)
{
    return run->accelerated.hole ? sfx_hole_run_is_done(&run->accelerated)
                                 : sfx_run_is_done(&run->plain);
}

static sfx_status take_turn(any_run *run)
{
    SFX_TRY(sfx_context_enter());
    sfx_objects_sweep();
    const double deadline = sfx_now() + TURN_SECONDS;
    sfx_status status = run->accelerated.hole ? sfx_hole_run_advance(&run->accelerated, deadline)
                                              : sfx_run_advance(&run->plain, deadline);
    const GLenum error = glGetError();
    if (status == SFX_OK && error != GL_NO_ERROR) {
        status = sfx_fail(error == GL_OUT_OF_MEMORY ? SFX_NO_MEMORY : SFX_NO_BACKEND,
                          "OpenGL failed with error 0x%x while drawing", error);
    }
    sfx_context_leave();
    return status;
}

static PyObject *raise_overrun(const sfx_module_state *state, const sfx_progress *at)
{
    PyObject *place = Py_BuildValue("(ii)", at->pass, at->draw);
    if (place) {
        PyErr_SetObject(state->loop_overrun, place);
        Py_DECREF(place);
    }
    return NULL;
}

static PyObject *run_to_end(renderer_object *self, const sfx_job_reader *reader,
                            const sfx_module_state *state)
{
    const sfx_job *job = &reader->job;
    any_run run = {
        .plain = {.job = job, .workspace = &self->workspace, .end = job->frame_count},
        .accelerated = {.job = job,
                        .hole = reader->hole.ring_material ? &reader->hole : NULL,
                        .workspace = &self->workspace,
                        .layer = &self->layer,
                        .layer_job = {.values = reader->spare_values}},
    };
    while (!is_done(&run)) {
        PyThreadState *thread = PyEval_SaveThread();
        const sfx_status status = take_turn(&run);
        PyEval_RestoreThread(thread);
        if (status == SFX_LOOP_OVERRUN) {
            return raise_overrun(state, &run.plain.progress);
        }
        if (status != SFX_OK) {
            return sfx_raise(state, status);
        }
        if (PyErr_CheckSignals() < 0) {
            return NULL;
        }
    }
    Py_RETURN_NONE;
}

/* A raw material takes a program of its own, so it is asked for only once a fade has begun. */
static PyObject *run_job(renderer_object *self, sfx_job_reader *reader,
                         const sfx_module_state *state)
{
    sfx_hole *hole = &reader->hole;
    if (!hole->ring_material || !sfx_layer_sees_fade(&self->layer, &reader->job, hole)) {
        return run_to_end(self, reader, state);
    }
    PyObject *raw = PyObject_CallNoArgs(reader->get_raw_material);
    if (!raw) {
        return NULL;
    }
    if (Py_IS_TYPE(raw, state->material_type)) {
        hole->raw_material = &((sfx_material_object *)raw)->material;
    }
    PyObject *result = run_to_end(self, reader, state);
    Py_DECREF(raw);
    return result;
}

static PyObject *render(PyObject *object, PyObject *args)
{
    renderer_object *self = (renderer_object *)object;
    const sfx_module_state *state = PyType_GetModuleState(Py_TYPE(object));
    PyObject *out = NULL;
    PyObject *passes = NULL;
    PyObject *hole = NULL;
    if (!PyArg_ParseTuple(args, "O!O!O", &PyArray_Type, &out, &PyList_Type, &passes, &hole)) {
        return NULL;
    }
    if (self->busy) {
        PyErr_SetString(PyExc_RuntimeError, "this renderer is in use");
        return NULL;
    }
    self->busy = true;
    sfx_job_reader reader = {0};
    PyObject *result =
        sfx_read_job(&reader, state, out, passes, hole) ? run_job(self, &reader, state) : NULL;
    sfx_job_reader_release(&reader);
    self->busy = false;
    return result;
}

static void renderer_dealloc(PyObject *object)
{
    renderer_object *self = (renderer_object *)object;
    sfx_workspace_release(&self->workspace);
    sfx_layer_release(&self->layer);
    sfx_free_object(object);
}

static PyMethodDef methods[] = {
    {"render", render, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_dealloc, renderer_dealloc},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec sfx_renderer_spec = {
    .name = "spritefx._core.Renderer",
    .basicsize = sizeof(renderer_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
