varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform float u_radius;

float alphaAt(float x, float y)
{
    return texture2D(CC_Texture0, v_texCoord + u_radius * vec2(x, y)).a;
}

void main()
{
    float near = max(max(alphaAt(-1.0, 0.0), alphaAt(1.0, 0.0)),
                     max(alphaAt(0.0, -1.0), alphaAt(0.0, 1.0)));
    vec4 texel = texture2D(CC_Texture0, v_texCoord);
    gl_FragColor = (texel + vec4(1.0, 0.5, 0.0, 1.0) * near * (1.0 - texel.a)) * v_fragmentColor;
}
