/* A textured quad with a program, and what it keeps from one frame to the next. */
#pragma once

#include "draw/job.h"
#include "draw/program.h"
#include "draw/texture.h"

/* A uniform that jobs supply. The program's other uniforms keep their initial values. */
typedef struct {
    const char *name;
    int size;            /* the numbers in it */
    const double *solid; /* its value in the sprite with no hole; NULL if the hole has no say */
} sfx_input;

typedef struct {
    float x, y; /* in pixels, y up */
    float u, v;
} sfx_vertex;

/* What a guarded shader writes instead of a colour when its loops run too long. */
#define SFX_OVERRUN_MARK 0x02FE01FDU

/* Whatever it points to must outlive the sprite. */
typedef struct {
    int width, height;
    sfx_vertex quad[4]; /* a triangle strip */
    sfx_texture *texture;
    sfx_program *program;
    sfx_program *ring_program; /* see ring.h; NULL unless jobs declare a hole */
    const sfx_input *inputs;
    int input_count;

    bool covers;    /* the program writes every pixel, so the target needs no clearing */
    bool stackable; /* its output does not depend on where in the target it is drawn */
    bool blends;    /* by the factors below, rather than by the engine's default */
    GLenum source_factor, destination_factor;
    int guarded_area; /* if the program has loop guards: the most pixels to shade unchecked */
} sfx_sprite_desc;

/* The sprite with no hole, kept for as long as the values that shape it stay the same. */
typedef struct {
    sfx_pixel *pixels;
    size_t key_size;
    double *keys; /* three keys: that of `pixels`, of the latest frame, and room for one more */
} sfx_layer;

/* Start with everything but `desc` zeroed. Only a thread that holds the context may use one. */
typedef struct {
    sfx_sprite_desc desc;
    sfx_target target;
    sfx_layer layer;
} sfx_sprite;
