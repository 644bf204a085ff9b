// Under USE_ALPHA_TEST, drops a pixel whose alpha is below a threshold.
#if USE_ALPHA_TEST
uniform float alphaThreshold;
#endif

void ALPHA_TEST(float opacity)
{
#if USE_ALPHA_TEST
    if (opacity < alphaThreshold) {
        discard;
    }
#endif
}

void ALPHA_TEST(vec4 pixel)
{
    ALPHA_TEST(pixel.a);
}
