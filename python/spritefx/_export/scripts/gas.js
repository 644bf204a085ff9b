// Moves the gas, and says who takes damage. Points are [x, y] in world units, with y up.
//
//     var update = control(senderFor(sprite));
//     update({ camera: [x, y], center: [x, y], radius: 300 });    // whatever has changed
//     update({ camera: [x, y], plan: plan, time: seconds });      // or follow a zone's plan
//     health -= damageAt(plan, [x, y], seconds) * dt;

/*::
export type Point = readonly number[];
export interface Circle { center: Point; radius: number }
export interface Stage extends Circle { wait: number; shrink: number; damage: number }
export interface Plan extends Circle { stages: readonly Stage[] }
export interface Zone extends Circle { nextCenter: Point; nextRadius: number; damage: number }
export interface Settings {
    size: Point; camera: Point; zoom: number; visible: boolean; softness: number; edgeWidth: number;
    center: Point | null; radius: number; nextCenter: Point | null; nextRadius: number;
    tile: number | null; tileShape: number; drift: Point; time: number;
    plan?: Plan | null; showsNext?: boolean;
}
*/

var tuned /*: Settings */ = TUNED;

// The circle at a time in seconds, the one that its stage ends on, and the damage in a second.
function zoneAt(plan /*: Plan */, time /*: number */) /*: Zone */ {
    var from /*: Circle */ = plan, to = plan.stages[0], start = 0;
    for (var i = 1; i < plan.stages.length && time >= start + to.wait + to.shrink; i++) {
        start = start + to.wait + to.shrink;
        from = to;
        to = plan.stages[i];
    }
    var begin = start + to.wait, end = begin + to.shrink;
    function between(a /*: number */, b /*: number */) {
        return time >= end ? b : time <= begin ? a : a + (b - a) * ((time - begin) / (end - begin));
    }
    return {
        center: [between(from.center[0], to.center[0]), between(from.center[1], to.center[1])],
        radius: between(from.radius, to.radius),
        nextCenter: to.center, nextRadius: to.radius, damage: to.damage
    };
}

// The circle itself is in the gas.
function inGas(circle /*: Circle */, point /*: Point */) /*: boolean */ {
    var x = point[0] - circle.center[0], y = point[1] - circle.center[1];
    return Math.sqrt(x * x + y * y) >= circle.radius;
}

// For each second that is spent at the point.
function damageAt(plan /*: Plan */, point /*: Point */, time /*: number */) /*: number */ {
    var zone = zoneAt(plan, time);
    return inGas(zone, point) ? zone.damage : 0;
}

function uniforms(settings /*: Settings */) /*: Uniforms */ {
    var s = settings.plan ? merged(settings, zoneAt(settings.plan, settings.time)) : settings;
    var width = s.size[0] / s.zoom, height = s.size[1] / s.zoom, rate = s.size[0] / s.size[1];
    function toUV(point /*: Point */) {
        return [0.5 + (point[0] - s.camera[0]) / width, 0.5 - (point[1] - s.camera[1]) / height];
    }
    var center = s.center || s.camera, toCorner = Math.sqrt(rate * rate + 1) / 2;
    var hasNext = s.visible && s.nextRadius > 0 && s.showsNext !== false;
    var made /*: Uniforms */ = {
        centerTexCoord: s.visible ? toUV(center) : [0.5, 0.5],
        range: [s.visible ? s.radius / height : toCorner < 1.2 ? 1.2 : 1.01 * toCorner],
        rate: [rate],
        u_softness: [s.visible ? s.softness / s.size[1] : 0],
        u_edgeWidth: [s.edgeWidth / s.size[1]],
        u_nextWidth: [hasNext ? 2 / s.size[1] : 0]
    };
    if (hasNext) {
        made.u_nextCenter = toUV(s.nextCenter || center);
        made.u_nextRange = [s.nextRadius / height];
    }
    if (s.tile) {
        var tall = s.tile * s.tileShape;
        var u = (s.camera[0] - s.drift[0] * s.time - width / 2) / s.tile;
        var v = -(s.camera[1] - s.drift[1] * s.time + height / 2) / tall;
        made.u_tileScale = [width / s.tile, height / tall];
        made.u_tileOffset = [u - 2 * Math.floor(u / 2), v - 2 * Math.floor(v / 2)];
    }
    return made;
}
