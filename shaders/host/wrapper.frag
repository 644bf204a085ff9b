// Goes ahead of a fragment shader, and runs it. _glsl/assemble.py sets the SFX_ options.

// Stands in for gl_FragCoord, since we draw upside down and not always at the origin.
mediump vec4 sfx_frag_coord()
{
    highp vec2 pixel = floor(sfx_place.xy / sfx_place.z) + 0.5;
    return vec4(pixel.x, sfx_height - pixel.y, 0.5, 1.0 / sfx_place.z);
}

// Interpolation rounds differently in each part of the target. A UV made from whole pixel
// numbers does not, so a frame is the same whichever way it is drawn.
#if defined(SFX_RING_SIZE)
uniform isampler2D sfx_lookup;
int sfx_listed = texelFetch(sfx_lookup, ivec2(sfx_place.xy), 0).r;
vec2 v_texCoord = (vec2(sfx_listed & 0xFFFF, sfx_listed >> 16) + 0.5) * sfx_setting.xy;
#elif defined(SFX_EXACT_UV)
vec2 v_texCoord = (floor(sfx_place.xy) + 0.5) * sfx_setting.xy;
#endif
#ifdef SFX_EXACT_COLOR
vec4 v_fragmentColor = sfx_tint;
#endif

void sfx_main();

void main()
{
    sfx_main();
    // Clamping here also keeps Mesa from doing a lone mediump operation at full precision.
    highp vec4 sfx_color = clamp(SFX_OUTPUT, 0.0, 1.0);

    // Dividing by alpha before rounding to bytes keeps the true colour of a faint glow.
    highp float sfx_scale = sfx_color.a < 0.5 / 255.0 ? 0.0 : 1.0 / sfx_color.a;
    sfx_color.rgb *= sfx_setting.z > 0.5 ? sfx_scale : 1.0;

#ifdef SFX_LOOP_BUDGET
    // One colour reports an overrun, so a pixel that has it by chance moves a level away.
    if (all(lessThan(abs(sfx_color - SFX_OVERRUN_MARK), vec4(0.6 / 255.0)))) {
        sfx_color.r = SFX_OVERRUN_MARK.r + 1.0 / 255.0;
    }
    if (sfx_overran() || sfx_setting.w > 0.5) {
        sfx_color = SFX_OVERRUN_MARK;
    }
#endif
    SFX_OUTPUT = sfx_color;
}

#define main sfx_main
#define gl_FragCoord sfx_frag_coord()
#define dFdy(value) (-dFdy(value))
#ifdef SFX_LOOP_BUDGET
#define discard if (sfx_overran()) {} else discard
#endif
