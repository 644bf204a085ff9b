// What wrapper.vert hands to wrapper.frag. llvmpipe reads a varying faster than a uniform, and
// faster still if no varying needs correcting for perspective.

#if defined(SFX_LIGHT_VARYINGS) && defined(GL_EXT_gpu_shader4)
#define SFX_CONSTANT flat varying
#define SFX_LINEAR noperspective varying
#else
#define SFX_CONSTANT varying
#define SFX_LINEAR varying
#endif

SFX_LINEAR highp vec3 sfx_place;     // the pixel, counted from the top left, times w; and w
SFX_CONSTANT highp vec4 sfx_setting; // a pixel's size in UV, sfx_straight, and if a loop overran
SFX_CONSTANT highp float sfx_height;
#ifdef SFX_EXACT_COLOR
SFX_CONSTANT vec4 sfx_tint;
#endif
