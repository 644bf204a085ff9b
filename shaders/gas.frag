// Battle-royale gas: a sprite stretched over the view, with a round safe zone cut out of it.
// Lengths are in view heights. Every uniform that starts with u_ may be left at 0.

#ifdef GL_ES
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
#endif

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform vec2 centerTexCoord; // the safe zone's centre, in UV
uniform float range;         // its radius
uniform float rate;          // the view's width over its height
uniform float u_softness;    // the width of the band over which the gas fades in; 0 is a hard edge

uniform vec4 u_edgeColor;  // of the rim, premultiplied
uniform float u_edgeWidth; // over which the rim fades out

uniform vec2 u_nextCenter; // the next circle's, in UV
uniform float u_nextRange;
uniform float u_nextWidth; // of its line

uniform vec2 u_tileScale;  // how often the texture repeats across the view; 0 stretches it
uniform vec2 u_tileOffset; // how far into a repeat the view's top left is
uniform vec2 u_tileBorder; // in UV: a copy of the far side, which hides the seam of a clamped texture

// The distance from this pixel to a point given in UV.
float distanceTo(vec2 uv)
{
    return length((v_texCoord - uv) * vec2(rate, 1.0));
}

// How much gas there is at a distance from the centre, from 0 to 1.
float coverage(float fromCenter)
{
    bool soft = u_softness > 0.0 && range > 0.0;
    return soft ? clamp((fromCenter - range) / u_softness + 0.5, 0.0, 1.0)
                : step(range, fromCenter);
}

// Where this pixel reads the texture.
vec2 textureUV()
{
    vec2 ground = v_texCoord * u_tileScale + u_tileOffset;
    if (u_tileBorder.x > 0.0) {
        ground = u_tileBorder + fract(ground) * (1.0 - 2.0 * u_tileBorder);
    }
    return u_tileScale.x > 0.0 ? ground : v_texCoord;
}

// Lays the rim or the line on the gas. They are not tinted, and fade only as the gas vanishes.
vec4 marked(vec4 gas, vec4 color, float strength)
{
    vec4 mark = color * (clamp(strength, 0.0, 1.0) * min(4.0 * v_fragmentColor.a, 1.0));
    return mark + gas * (1.0 - mark.a);
}

void main()
{
    float fromCenter = distanceTo(centerTexCoord);
    vec4 color = texture2D(CC_Texture0, textureUV()) * v_fragmentColor;
    if (u_edgeWidth > 0.0 && range > 0.0) {
        color = marked(color, u_edgeColor, 1.0 - (fromCenter - range) / u_edgeWidth);
    }
    color *= coverage(fromCenter);
    if (u_nextWidth > 0.0) {
        float fromLine = abs(distanceTo(u_nextCenter) - u_nextRange);
        color = marked(color, vec4(1.0), 1.5 - 2.0 * fromLine / u_nextWidth);
    }
    gl_FragColor = color;
}
