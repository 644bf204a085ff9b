// Battle-royale gas: a sprite stretched over the view, with a round safe zone cut out of it.
// Lengths are in view heights.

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

// How much gas there is at a distance from the centre, from 0 to 1.
float coverage(float fromCenter)
{
    bool soft = u_softness > 0.0 && range > 0.0;
    return soft ? clamp((fromCenter - range) / u_softness + 0.5, 0.0, 1.0)
                : step(range, fromCenter);
}

void main()
{
    float fromCenter = length((v_texCoord - centerTexCoord) * vec2(rate, 1.0));
    gl_FragColor = texture2D(CC_Texture0, v_texCoord) * v_fragmentColor * coverage(fromCenter);
}
