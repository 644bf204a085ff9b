// Creator 2's way to multiply a colour by a texel. It leaves the texel in a variable of its own.
#if INPUT_IS_GAMMA
#define SFX_AS_LIGHT(rgb) ((rgb) * (rgb))
#else
#define SFX_AS_LIGHT(rgb) (rgb)
#endif

#define CCTextureRGB(picture, place, product) \
    vec4 picture##_tmp = texture(picture, place); \
    product.rgb *= SFX_AS_LIGHT(picture##_tmp.rgb);

#define CCTexture(picture, place, product) \
    vec4 picture##_tmp = texture(picture, place); \
    product.rgb *= SFX_AS_LIGHT(picture##_tmp.rgb); \
    product.a *= picture##_tmp.a;
