// Sets the moon's phase. Radii are in the texture's pixels.
//
//     var update = control(senderFor(sprite));
//     update({ phase: 35 });    // whatever has changed

/*::
export interface Settings {
    phase: number; angle: number; sphere: boolean; earthshine: number;
    moonRadius: number; maskRadius: number; textureSize: readonly number[];
}
*/

var tuned /*: Settings */ = TUNED;

function uniforms(s /*: Settings */) /*: Uniforms */ {
    var width = s.textureSize[0], height = s.textureSize[1], turn = s.angle * Math.PI / 180;
    var u = Math.cos(turn), v = -Math.sin(turn), slide = 2 * s.maskRadius * s.phase / 100;
    return {
        u_moonRadius: [s.moonRadius / width],
        u_maskRadius: [s.maskRadius / width],
        u_maskCenter: [0.5 + slide * u / width, 0.5 + slide * v / height],
        u_extraHeight: [height / width - 1],
        u_earthshine: [s.earthshine],
        u_sunward: s.sphere ? [-u, -v] : [0, 0],
        u_lit: [s.sphere ? s.phase / 100 : 0]
    };
}
