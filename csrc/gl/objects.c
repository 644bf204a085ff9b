/* Creating GL objects, and deleting them later. */
#include "gl/objects.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "context/context.h"
#include "platform/memory.h"

struct sfx_object {
    sfx_object_kind kind;
    GLuint name;
    unsigned generation;
    sfx_object *next_dropped;
};

sfx_counters sfx_counted;

static sfx_object *_Atomic dropped;

sfx_status sfx_object_create(sfx_object **slot, sfx_object_kind kind)
{
    sfx_object_drop(slot);
    sfx_objects_sweep();
    sfx_object *object = malloc(sizeof *object);
    if (!object) {
        return sfx_out_of_memory(sizeof *object);
    }
    *object = (sfx_object){.kind = kind, .generation = sfx_context_generation()};
    switch (kind) {
    case SFX_TEXTURE:
        glGenTextures(1, &object->name);
        break;
    case SFX_SAMPLER_STATE:
        glGenSamplers(1, &object->name);
        break;
    case SFX_FRAMEBUFFER:
        glGenFramebuffers(1, &object->name);
        break;
    case SFX_PROGRAM:
        object->name = glCreateProgram();
        break;
    }
    sfx_counted.objects++;
    *slot = object;
    return SFX_OK;
}

GLuint sfx_object_name(const sfx_object *object)
{
    return object && object->generation == sfx_context_generation() ? object->name : 0;
}

void sfx_object_drop(sfx_object **slot)
{
    sfx_object *object = *slot;
    if (object) {
        *slot = NULL;
        object->next_dropped = atomic_load(&dropped);
        while (!atomic_compare_exchange_weak(&dropped, &object->next_dropped, object)) {
        }
    }
}

void sfx_objects_sweep(void)
{
    sfx_object *object = atomic_exchange(&dropped, NULL);
    while (object) {
        const GLuint name = sfx_object_name(object); /* GL ignores a request to delete 0 */
        switch (object->kind) {
        case SFX_TEXTURE:
            glDeleteTextures(1, &name);
            break;
        case SFX_SAMPLER_STATE:
            glDeleteSamplers(1, &name);
            break;
        case SFX_FRAMEBUFFER:
            glDeleteFramebuffers(1, &name);
            break;
        case SFX_PROGRAM:
            glDeleteProgram(name);
            break;
        }
        sfx_counted.objects--;
        sfx_object *next = object->next_dropped;
        free(object);
        object = next;
    }
}

void sfx_objects_sweep_if_idle(void)
{
    if (atomic_load(&dropped) && sfx_context_try_enter()) {
        sfx_objects_sweep();
        sfx_context_leave();
    }
}
