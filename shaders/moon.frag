// A moon in its halo. A round mask slides off it as the phase grows, or else it is lit as a ball.
// Lengths are in texture widths. Every uniform but the first three may be left at 0.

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

uniform float u_ownGlow;    // 1 to glow in u_glowColor, and not in the colour of the texture's centre
uniform vec4 u_glowColor;   // with straight alpha
uniform float u_earthshine; // how much of the dark part shows

uniform vec2 u_sunward; // the unit vector towards a ball's lit side, y down; 0 uses the mask
uniform float u_lit;    // the share of the ball's disc that is lit

const float TINY = 0.0001;   // keeps a divisor above 0, even at 16 bits
const float TWILIGHT = 0.04; // the terminator's width at half moon, in radii
const float THIN = 0.04;     // a crescent that is lit less than this fades, with its glow

// From a point given in UV to this pixel.
vec2 offsetFrom(vec2 uv)
{
    return (v_texCoord - uv) * vec2(1.0, 1.0 + u_extraHeight);
}

// How far a point is on the lit side of the terminator, in radii. The terminator is half an ellipse.
// A point beyond the disc counts as the nearest one on it.
float pastTerminator(vec2 offset, float fromMoon)
{
    vec2 place = offset / max(max(fromMoon, u_moonRadius), TINY);
    float along = dot(place, u_sunward);
    float across = dot(place, vec2(-u_sunward.y, u_sunward.x));
    float halfChord = max(sqrt(max(1.0 - across * across, 0.0)), abs(along));
    return along + (2.0 * u_lit - 1.0) * halfChord;
}

void main()
{
    vec2 offset = offsetFrom(vec2(0.5, 0.5));
    float fromMoon = length(offset);
    float fromMask = length(offsetFrom(u_maskCenter));
    float width = max(u_maskRadius - u_moonRadius, TINY);

    // The glow is the halo around the moon, times the light that spills into its dark part.
    vec2 ramps = clamp(vec2(u_maskRadius - fromMoon, fromMask - u_moonRadius) / width, 0.0, 1.0);
    float lit = step(u_maskRadius, fromMask);
    bool isBall = dot(u_sunward, u_sunward) > 0.0;
    float strength = 1.0;
    if (isBall) {
        strength = sqrt(min(u_lit / THIN, 1.0));
        float past = pastTerminator(offset, fromMoon);
        lit = clamp(u_lit + past / max(4.0 * TWILIGHT * u_lit * (1.0 - u_lit), TINY), 0.0, 1.0);
        ramps.y = clamp(1.0 + past * u_moonRadius / width, 0.0, 1.0) * strength;
    }
    float light = ramps.x * ramps.y;

    vec4 middle = texture2D(CC_Texture0, vec2(0.5, 0.5));
    vec4 glow = u_ownGlow > 0.0 ? u_glowColor : vec4(middle.rgb / max(middle.a, TINY), 1.0);
    vec4 solidGlow = vec4(glow.rgb, 1.0);
    vec4 color = solidGlow * (light * light * light * glow.a);

    vec4 texel = texture2D(CC_Texture0, v_texCoord);
    vec4 body = texel + solidGlow * (glow.a * (1.0 - texel.a));
    if (strength < 1.0) { // any brighter than its glow, so thin a line would break into dots
        body = mix(texel * u_earthshine, body, strength * strength * strength);
    }
    if (fromMoon < u_moonRadius) {
        color += (texel - color) * u_earthshine;
        color = lit == 1.0 ? body : isBall ? mix(color, body, lit) : color;
    }
    gl_FragColor = color * v_fragmentColor;
}
