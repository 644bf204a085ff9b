// A quarter of the way from a texel of 0 to one of 1/255. Filtering in 8 bits makes that 0.

void main()
{
    gl_FragColor = texture2D(CC_Texture0, vec2(0.375, 0.5) * gl_FragCoord.x * 2.0) * 255.0;
}
