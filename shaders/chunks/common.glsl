// Constants and small helpers. An effect's own use of one of these names wins.
#define PI 3.14159265359
#define PI2 (2.0 * PI)
#define PI4 (4.0 * PI)
#define HALF_PI (PI / 2.0)
#define QUATER_PI (PI / 4.0)
#define INV_PI (1.0 / PI)
#define INV_PI2 (1.0 / PI2)
#define INV_PI4 (1.0 / PI4)
#define INV_HALF_PI (1.0 / HALF_PI)
#define INV_QUATER_PI (1.0 / QUATER_PI)
#define EPSILON 1e-6
#define EPSILON_LOWP 1e-4
#define LOG2 1.442695
#define FP_MAX 65504.0
#define GRAY_VECTOR vec3(0.299, 0.587, 0.114)

#define saturate(x) clamp(x, 0.0, 1.0)
#define lerp(from, to, share) mix(from, to, share)
#define equalf(a, b) (abs(float(a) - float(b)) < EPSILON)

// OpenGL keeps a render texture's bottom row first, and its clip space needs no flip.
#define CC_HANDLE_RT_SAMPLE_FLIP(place) place = vec2(place.x, 1.0 - place.y)
#define CC_HANDLE_GET_CLIP_FLIP(place) place = place
