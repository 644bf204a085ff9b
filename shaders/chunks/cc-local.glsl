// The node's own matrices, which a sprite's vertices have been through already.
uniform highp mat4 cc_matWorld, cc_matWorldIT;
