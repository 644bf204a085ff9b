// Runs a fragment shader, which takes the place of the marker below. _render/assemble.py sets the
// SFX_ options, and wrapper.vert describes the inputs. Whatever calls a built-in function comes
// ahead of the shader, which may have a use of its own for the name.

SFX_FLAT_IN highp vec4 sfx_view;

// Stands in for gl_FragCoord, since the screen may lie anywhere in the target, and upside down.
mediump vec4 sfx_frag_coord()
{
    highp vec2 place = gl_FragCoord.xy;
    return vec4(place * vec2(1.0, sfx_view.z) + sfx_view.xy, gl_FragCoord.zw);
}

#ifdef SFX_EXACT_UV
noperspective in vec2 sfx_offset;
flat in vec2 sfx_uv_origin;
flat in vec4 sfx_uv_steps;
flat in vec4 sfx_color_in; // the vertex colour
#ifdef SFX_RING
uniform isampler2D sfx_lookup;
#endif

// Interpolation rounds differently in each part of the target. A UV made from whole pixel numbers
// does not, so a frame is the same whichever way it is drawn.
vec2 sfx_exact_uv()
{
#ifdef SFX_RING
    int listed = texelFetch(sfx_lookup, ivec2(gl_FragCoord.xy), 0).r; // from the sprite's top left
    vec2 offset = (vec2(listed & 0xFFFF, listed >> 16) + 0.5) * vec2(1.0, -1.0);
    return sfx_uv_origin + offset * sfx_uv_steps.xw; // such a sprite is never turned
#else
    vec2 offset = floor(sfx_offset) + 0.5;
    return sfx_uv_origin + offset.x * sfx_uv_steps.xy + offset.y * sfx_uv_steps.zw;
#endif
}
#endif

#ifdef SFX_GUARDED
SFX_IN highp float sfx_vertex_overran;
SFX_FLAT_IN highp float sfx_budget;
highp int sfx_whole_budget;
#define SFX_LOOP_BUDGET sfx_whole_budget
SFX_LOOP_GUARD

bool sfx_any_overran()
{
    return sfx_overran() || sfx_vertex_overran > 0.0;
}
#endif

// Dividing by alpha before rounding to bytes keeps the true colour of a faint glow. Light that is
// brighter than its alpha raises that alpha, as in csrc/pixels/alpha.h.
highp vec4 sfx_for_bytes(mediump vec4 written)
{
    // Clamping here also keeps Mesa from doing a lone mediump operation at full precision.
    highp vec4 color = clamp(written, 0.0, 1.0);
#if defined(SFX_OPAQUE)
    color.a = 1.0;
#elif defined(SFX_STRAIGHT)
    color.rgb *= color.a; // which leaves the usual blend, and so the quickest way to the screen
#endif
    highp float alpha = max(max(color.r, color.g), max(color.b, color.a));
    highp float scale = alpha < 0.5 / 255.0 ? 0.0 : 1.0 / alpha;
    bool straightens = sfx_view.w > 0.5;
    return vec4(color.rgb * (straightens ? scale : 1.0), straightens ? alpha : color.a);
}

#define gl_FragCoord sfx_frag_coord()
#define dFdy(value) (sfx_view.z * dFdy(value))

SFX_SHADER

void main()
{
#ifdef SFX_GUARDED
    sfx_whole_budget = int(sfx_budget + 0.5);
#endif
    sfx_main();
#ifdef SFX_RAW
    SFX_PICTURE = SFX_COLOR;
#else
    SFX_PICTURE = sfx_for_bytes(SFX_COLOR);
#endif
#ifdef SFX_GUARDED
    // See csrc/draw/guard.h.
    SFX_REPORT = vec4(sfx_any_overran() ? 1.0 : float(sfx_turns / SFX_TURNS_A_LEVEL) / 255.0);
#endif
}
