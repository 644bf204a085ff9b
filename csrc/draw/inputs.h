/* Giving the program in use a draw's textures and uniforms. All of this needs the context.
 *
 * `workspace` may be NULL if no input is the picture of a pass. */
#pragma once

#include "draw/geometry.h"
#include "draw/workspace.h"

sfx_status sfx_inputs_bind_textures(const sfx_draw *draw, const sfx_workspace *workspace);

/* Sends one frame's uniforms, and chooses how its textures are read. */
sfx_status sfx_inputs_send_frame(const sfx_draw *draw, const sfx_workspace *workspace,
                                 ptrdiff_t frame, const sfx_uv_plane *plane);
