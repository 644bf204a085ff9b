// Goes ahead of a vertex shader, and runs it. _glsl/assemble.py sets the SFX_ options.

uniform highp vec2 sfx_size; // the sprite's, in pixels
uniform highp float sfx_straight;

attribute highp vec2 sfx_corner; // of the target, in clip space
#ifdef SFX_EXACT_COLOR
attribute vec4 a_color;
#endif

void sfx_main();

void main()
{
    sfx_main();
    bool overran = false;
#ifdef SFX_LOOP_BUDGET
    overran = sfx_overran();
    if (overran) { // any pixel will do to carry the news, and this leaves none out
        gl_Position = vec4(sfx_corner, 0.0, 1.0);
    }
#endif
    gl_Position.y = -gl_Position.y; // so that the top row comes first in memory

#ifdef SFX_RING_SIZE
    highp vec2 target = SFX_RING_SIZE;
#else
    highp vec2 target = sfx_size;
#endif
    sfx_place = vec3((gl_Position.xy + gl_Position.w) * 0.5 * target, gl_Position.w);
    sfx_setting = vec4(1.0 / sfx_size, sfx_straight, float(overran));
    sfx_height = sfx_size.y;
#ifdef SFX_EXACT_COLOR
    sfx_tint = a_color;
#endif
}

#define main sfx_main
