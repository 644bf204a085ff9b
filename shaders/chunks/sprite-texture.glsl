// The sprite's own picture, in Creator 3.
uniform sampler2D cc_spriteTexture;
