// Runs a vertex shader, which takes the place of the marker below. _render/assemble.py sets the
// SFX_ options, and csrc/draw/state.c gives the attributes.

SFX_IN highp vec2 sfx_corner; // of a triangle that covers the whole target, in clip space

// A fragment at p in the target is at p * (1, z) + xy on the screen, so z is -1 if the target is
// upside down. w is 1 if the colour is to be divided by its alpha.
SFX_IN highp vec4 sfx_given_view;
SFX_FLAT_OUT highp vec4 sfx_view;

#ifdef SFX_EXACT_UV
in vec4 sfx_given_uv_origin; // a point on the screen, and its UV
in vec4 sfx_given_uv_steps;  // how UV changes with x, and then with y
noperspective out vec2 sfx_offset; // from that point, in pixels
flat out vec2 sfx_uv_origin;
flat out vec4 sfx_uv_steps;
#endif

#ifdef SFX_GUARDED
SFX_IN highp float sfx_given_budget;
SFX_OUT highp float sfx_vertex_overran;
SFX_FLAT_OUT highp float sfx_budget;
#define SFX_LOOP_BUDGET SFX_MAX_LOOP_TURNS // there are few vertices, so they can have it all
SFX_LOOP_GUARD
#endif

SFX_SHADER

void main()
{
    sfx_main();
    sfx_view = sfx_given_view;
    gl_Position.y *= sfx_given_view.z;

#ifdef SFX_EXACT_UV
    sfx_offset = SFX_POSITION.xy - sfx_given_uv_origin.xy;
    sfx_uv_origin = sfx_given_uv_origin.zw;
    sfx_uv_steps = sfx_given_uv_steps;
#endif
#ifdef SFX_RING
    gl_Position = vec4(sfx_corner, 0.0, 1.0);
#endif
#ifdef SFX_GUARDED
    sfx_budget = sfx_given_budget;
    sfx_vertex_overran = float(sfx_overran());
    if (sfx_vertex_overran > 0.0) {
        // Only a fragment can report an overrun, so make sure that this triangle has some.
        gl_Position = vec4(sfx_corner, 0.0, 1.0);
    }
#endif
}
