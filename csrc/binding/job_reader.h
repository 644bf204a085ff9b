/* Turning the arguments of Renderer.render into a job. _core.pyi describes them. */
#pragma once

#include "binding/binding.h"

#include "hole/hole.h"

/* What a column points into while the GIL is released. */
typedef struct {
    double number;
    PyObject *array;
} sfx_backing;

/* Start with it zeroed. The job also points into the arguments, which must stay as they are. */
typedef struct {
    sfx_job job;
    sfx_hole hole;              /* if `ring_material` is set */
    sfx_value *spare_values;    /* with a hole: room for one draw's */
    PyObject *get_raw_material; /* with a hole: a function that gives one, or None */

    sfx_pass *passes;
    sfx_map *maps; /* one for each pass */
    sfx_draw *draws;
    sfx_value *values;
    sfx_backing *backings;
    int draws_used, values_used, backings_used;
} sfx_job_reader;

/* False on error. Release the reader either way. */
bool sfx_read_job(sfx_job_reader *reader, const sfx_module_state *state, PyObject *out,
                  PyObject *passes, PyObject *hole);

void sfx_job_reader_release(sfx_job_reader *reader);
