// Given (4096, 1, 4096), this is black at 16 bits, where the 1 is lost, and red at 32.

uniform mediump vec3 terms;

void main()
{
    gl_FragColor = vec4(terms.x + terms.y > terms.z ? 1.0 : 0.0, 0.0, 0.0, 1.0);
}
