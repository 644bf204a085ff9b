varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform float u_radius;

void main()
{
    vec4 sum = vec4(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            sum += texture2D(CC_Texture0, v_texCoord + u_radius * vec2(x, y));
        }
    }
    gl_FragColor = sum / 9.0 * v_fragmentColor;
}
