// A lookup in a chosen mipmap level, from a fragment stage.
#extension GL_EXT_shader_texture_lod : enable
vec4 fragTextureLod(sampler2D picture, vec2 place, float level)
{
    return texture2DLodEXT(picture, place, level);
}
