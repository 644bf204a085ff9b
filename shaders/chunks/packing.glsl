// A number from 0 to 1 as four digits of base 255, and back.
#define SFX_DIGIT_VALUES vec4(1.0, 255.0, 255.0 * 255.0, 255.0 * 255.0 * 255.0)
#define unpackRGBAToDepth(digits) dot(digits, 1.0 / SFX_DIGIT_VALUES)

vec4 packDepthToRGBA(float number)
{
    vec4 tails = fract(number * SFX_DIGIT_VALUES);
    return tails - vec4(tails.gba, 0.0) / 255.0;
}
