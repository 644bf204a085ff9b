// A moon in its halo, with a round mask that slides off it as the phase grows.
// Lengths are in texture widths.

#ifdef GL_ES
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
#endif

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform float u_moonRadius;
uniform float u_maskRadius;  // also the halo's
uniform vec2 u_maskCenter;   // in UV
uniform float u_extraHeight; // the texture's height over its width, less 1: 0 for a square

const float TINY = 0.0001; // keeps a divisor above 0, even at 16 bits

// The distance from this pixel to a point given in UV.
float distanceTo(vec2 uv)
{
    return length((v_texCoord - uv) * vec2(1.0, 1.0 + u_extraHeight));
}

// The glow's alpha: the halo around the moon times the light that spills into the bite.
float glowAlpha(float fromMoon, float fromMask)
{
    float width = max(u_maskRadius - u_moonRadius, TINY);
    vec2 ramps = clamp(vec2(u_maskRadius - fromMoon, fromMask - u_moonRadius) / width, 0.0, 1.0);
    float light = ramps.x * ramps.y;
    return light * light * light;
}

void main()
{
    float fromMoon = distanceTo(vec2(0.5, 0.5));
    float fromMask = distanceTo(u_maskCenter);

    vec4 middle = texture2D(CC_Texture0, vec2(0.5, 0.5));
    vec4 glow = vec4(middle.rgb / max(middle.a, TINY), 1.0);
    vec4 texel = texture2D(CC_Texture0, v_texCoord);

    bool body = fromMoon < u_moonRadius && fromMask >= u_maskRadius;
    vec4 color = body ? texel + glow * (1.0 - texel.a) : glow * glowAlpha(fromMoon, fromMask);
    gl_FragColor = color * v_fragmentColor;
}
