// Creator takes the sRGB curve for a square.
#define SRGBToLinear(encoded) ((encoded) * (encoded))
#define LinearToSRGB(light) sqrt(light)
