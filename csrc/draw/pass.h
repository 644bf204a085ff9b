/* The GL state for drawing a sprite's quad. All of this needs the context. */
#pragma once

#include "draw/job.h"
#include "draw/sprite.h"

typedef struct {
    sfx_sprite *sprite;
    const sfx_job *job;
    sfx_program *program;
} sfx_pass;

/* Binds the program, its textures and the quad. `lookup` is for the ring program, or 0. */
sfx_status sfx_pass_begin(const sfx_pass *pass, GLuint lookup);

/* Sends one frame's colour and uniforms; with `solid`, those of the sprite with no hole. */
sfx_status sfx_pass_set_frame(const sfx_pass *pass, ptrdiff_t frame, bool solid);

/* Draws the part of the quad that lies in `area` of the target. */
void sfx_pass_draw(sfx_rect area);

uint32_t sfx_frame_color(const sfx_job *job, ptrdiff_t frame);
