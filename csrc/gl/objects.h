/* Ownership of GL objects, which may be dropped on any thread and may be lost in a fork. */
#pragma once

#include <glad/gl.h>
#include <stdbool.h>

#include "status.h"

typedef enum {
    SFX_TEXTURE,
    SFX_SAMPLER_STATE,
    SFX_FRAMEBUFFER,
    SFX_PROGRAM,
} sfx_object_kind;

typedef struct sfx_object sfx_object;

/* Puts a new object in `*slot`, dropping the one that was there. Needs the context. */
sfx_status sfx_object_create(sfx_object **slot, sfx_object_kind kind);

/* 0 if there is no object, or if it belongs to a context that is gone. Needs the context. */
GLuint sfx_object_name(const sfx_object *object);

/* Empties `*slot` and queues its object for deletion. Needs nothing, and never blocks. */
void sfx_object_drop(sfx_object **slot);

/* Deletes the queued objects. Needs the context. */
void sfx_objects_sweep(void);

/* Sweeps now if the context is free. Otherwise the next render will. */
void sfx_objects_sweep_if_idle(void);

/* Running totals, by which tests see leaks and wasted work. */
typedef struct {
    _Atomic long long objects, programs_linked, uniforms_sent, draws, pixels_shaded;
} sfx_counters;

extern sfx_counters sfx_counted;
