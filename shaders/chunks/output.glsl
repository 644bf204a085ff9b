// The last step of a fragment shader.
vec4 CCFragOutput(vec4 pixel)
{
#if OUTPUT_TO_GAMMA
    pixel.rgb = sqrt(pixel.rgb);
#endif
    return pixel;
}
