// Makes the sprite as it was tuned, in Cocos2d-JS. With `made` as this file's exports:
//     cc.loader.load(made.files("res/"), function () { scene.addChild(made.create("res/")); });
var tuned = TUNED;

function textureOf(folder, file) {
    var gl = cc._renderContext, texture = cc.textureCache.addImage(folder + file);
    var sampling = tuned.sampling[file];
    if (/MIPMAP/.test(sampling[0])) texture.generateMipmap();
    texture.setTexParameters(gl[sampling[0]], gl[sampling[1]], gl[sampling[2]], gl[sampling[3]]);
    return texture;
}

function programOf(folder) {
    var gl = cc._renderContext, program = new cc.GLProgram();
    tuned.extensions.forEach(function (name) { gl.getExtension(name); });
    program.initWithString(
        cc.loader.getRes(folder + tuned.shaders[0]), cc.loader.getRes(folder + tuned.shaders[1]));
    program.addAttribute(cc.ATTRIBUTE_NAME_POSITION, cc.VERTEX_ATTRIB_POSITION);
    program.addAttribute(cc.ATTRIBUTE_NAME_COLOR, cc.VERTEX_ATTRIB_COLOR);
    program.addAttribute(cc.ATTRIBUTE_NAME_TEX_COORD, cc.VERTEX_ATTRIB_TEX_COORDS);
    program.link();
    program.updateUniforms();
    // The engine takes only -1 for "unused", and would log on every frame.
    if (!program._uniforms[cc.UNIFORM_RANDOM01_S]) program._uniforms[cc.UNIFORM_RANDOM01_S] = -1;
    program.use();
    Object.keys(tuned.uniforms).forEach(function (name) {
        var location = gl.getUniformLocation(program.getProgram(), name);
        var setter = tuned.uniforms[name][0], numbers = tuned.uniforms[name][1];
        if (/Matrix/.test(setter)) gl[setter](location, false, numbers);
        else gl[setter](location, numbers);
    });
    return program;
}

module.exports = {
    files: function (folder) {
        cc.loader.register(["vert", "frag"], cc._txtLoader);
        return tuned.shaders.concat(Object.keys(tuned.sampling)).map(function (file) {
            return folder + file;
        });
    },

    create: function (folder) {
        var gl = cc._renderContext, frame = tuned.frame, program = programOf(folder);
        var sprite = new cc.Sprite(new cc.SpriteFrame(
            textureOf(folder, tuned.texture), cc.rect.apply(cc, frame.rect), frame.rotated,
            cc.p.apply(cc, frame.offset), cc.size.apply(cc, frame.size)));
        sprite.setScale(tuned.scale[0], tuned.scale[1]);
        sprite.setOpacityModifyRGB(tuned.premultipliesColor);
        sprite.setColor(cc.color(tuned.color[0], tuned.color[1], tuned.color[2]));
        sprite.setOpacity(tuned.color[3]);
        sprite.setBlendFunc(gl[tuned.blend[0]], gl[tuned.blend[1]]);

        var state = cc.GLProgramState.getOrCreateWithGLProgram(program);
        Object.keys(tuned.samplers).forEach(function (name) {
            state.setUniformTexture(name, textureOf(folder, tuned.samplers[name]));
        });
        sprite.setGLProgramState(state);

        // The engine keeps only CC_PMatrix up to date by itself.
        sprite.update = function () {
            program.use();
            program.setUniformsForBuiltins();
        };
        sprite.update();
        sprite.scheduleUpdate();
        return sprite;
    }
};
