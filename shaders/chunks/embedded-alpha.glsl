// Some compressed textures keep their alpha apart. No picture that spritefx reads does.
vec4 CCSampleWithAlphaSeparated(sampler2D picture, vec2 place)
{
    return texture(picture, place);
}
