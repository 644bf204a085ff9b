"""The scripts for the game, run by node and a C++ compiler, agree with spritefx."""

import json
import subprocess

import numpy as np
import pytest

import spritefx as fx

STAGES = [
    fx.Stage(10, 5, 300, 1),
    fx.Stage(0, 8, 120, 2),
    fx.Stage(4, 0, 60, 3),
    fx.Stage(2, 3, 0, 9),
]
ZONE = fx.Zone((500, 400), 700, STAGES, seed=3)
TIMES = [-1, 0, 10, 12.5, 15, 15, 19, 23, 26.9, 27, 30, 32, 99]
POINTS = np.random.default_rng(0).uniform(200, 700, (40, 2)).round().tolist()
GAS = fx.Gas(
    np.ones((4, 6)), size=(900, 300), softness=4, edge_width=9, tile=77, drift=(3, -5), zoom=1.5
)
MOON = fx.Moon(np.ones((40, 60)), angle=20, earthshine=0.25)
PHASES = [0, 35, 35, 80]

# Each driver prints a line for every uniform that is sent, and a line of damages after each step.
JS_DRIVER = """
const print = (name, numbers) => console.log(name, [].concat(numbers).join(" "));
const material = { setProperty: (name, v) => print(name, typeof v == "number" ? v : [v.x, v.y]) };
const gl = { getUniformLocation: (_, name) => name, uniform1fv: print, uniform2fv: print };
const sprite = { getMaterial: () => material, getMaterialInstance: () => material,
                 getShaderProgram: () => ({ use() {}, getProgram() {} }) };
global.cc = { _renderContext: gl, Vec2: require("cc").Vec2 };
const gas = require("./gas-maths.js"), moon = require("./moon-maths.js");
const plan = require("./plan.json");
const moveGas = gas.control(gas.senderFor(sprite)), moveMoon = moon.control(moon.senderFor(sprite));
for (const time of TIMES) {
    moveGas({ plan, time, camera: [20 * time, 300], visible: time != 19 });
    print("step", POINTS.map(point => gas.damageAt(plan, point, time)));
}
for (const phase of PHASES) {
    moveMoon({ phase, sphere: phase > 50 });
    print("step", []);
}
"""
CPP_DRIVER = """
#include <cstdio>
#include <fstream>
#include <rapidjson/document.h>
#include "gas-maths.h"
#include "moon-maths.h"
struct Vec2 { Vec2(float x, float y) : xy{x, y} {} float xy[2]; };
struct Sprite {
    Sprite* getGLProgramState() { return this; }
    Sprite* getProgramState() { return this; }
    std::string getUniformLocation(const std::string& name) { return name; }
    void setUniformFloat(const std::string& name, float x) { setUniform(name, &x, 4); }
    void setUniformVec2(const std::string& name, const Vec2& v) { setUniform(name, v.xy, 8); }
    void setUniform(const std::string& name, const void* data, size_t size) {
        printf("%s", name.c_str());
        for (size_t i = 0; i < size / 4; i++) printf(" %.9g", static_cast<const float*>(data)[i]);
        puts("");
    }
} sprite;
int main() {
    using namespace spritefx;
    std::string text;
    std::getline(std::ifstream("plan.json"), text, '$');
    rapidjson::Document json;
    json.Parse<rapidjson::kParseFullPrecisionFlag>(text.c_str());
    const gas::Plan plan = gas::planFrom(json);
    gas::Control moveGas(gas::senderFor(&sprite));
    for (double time : std::vector<double> TIMES) {
        moveGas.settings.follow(plan, time);
        moveGas.settings.camera = {{20 * time, 300}};
        moveGas.settings.visible = time != 19;
        moveGas.update();
        printf("step");
        for (auto point : std::vector<gas::Point> POINTS)
            printf(" %g", gas::damageAt(plan, point, time));
        puts("");
    }
    moon::Control moveMoon(moon::senderFor(&sprite));
    for (double phase : PHASES) {
        moveMoon.settings.phase = phase;
        moveMoon.settings.sphere = phase > 50;
        moveMoon.update();
        puts("step");
    }
}
"""
VEC2 = "class Vec2 { constructor(x, y) { this.x = x; this.y = y; } }; module.exports = { Vec2 };"
VEC2_TYPES = """declare namespace cc { class Vec2 { constructor(x: number, y: number); } }
declare module "cc" { export import Vec2 = cc.Vec2; }"""


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def play(folder, engine):
    is_native = "-x" in engine or engine == "axmol"
    driver = CPP_DRIVER if is_native else JS_DRIVER
    for name, value in (("TIMES", TIMES), ("POINTS", POINTS), ("PHASES", PHASES)):
        text = json.dumps(value)
        driver = driver.replace(
            name, text.replace("[", "{").replace("]", "}") if is_native else text
        )
    if is_native:
        (folder / "game.cpp").write_text(driver)
        run(folder, "g++", "-std=c++11", "-Wall", "-Wextra", "-Werror", "game.cpp", "-o", "game")
        return run(folder, "./game")
    (folder / "node_modules").mkdir()
    (folder / "node_modules/cc.js").write_text(VEC2)
    (folder / "cc.d.ts").write_text(VEC2_TYPES)
    (folder / "game.js").write_text(driver)
    if engine.startswith("creator"):
        run(folder, "tsc", "--strict", "--lib", "es5", "cc.d.ts", "gas-maths.ts", "moon-maths.ts")
    return run(folder, "node", "game.js")


@pytest.mark.parametrize(
    "engine", ["cocos2d-js", "cocos2d-x", "cocos2d-x-4", "creator2", "creator3"]
)
@pytest.mark.tools
def test_a_match_and_a_month(engine, tmp_path):
    for effect in (GAS, MOON):
        effect.export(tmp_path, engine=engine)
    ZONE.export(tmp_path / "plan.json")
    steps = [
        (GAS.uniforms(**ZONE.at(t, next=True), time=t, camera=(20 * t, 300), visible=t != 19), t)
        for t in TIMES
    ]
    steps += [(MOON.uniforms(phase=phase, sphere=phase > 50), None) for phase in PHASES]
    steps, held, sent_in_each = iter(steps), {}, [0]
    for name, *words in map(str.split, play(tmp_path, engine).splitlines()):
        numbers = list(map(float, words))
        if name != "step":
            assert held.get(name) != numbers
            held[name] = numbers
            sent_in_each[-1] += 1
            continue
        wanted, time = next(steps)
        assert numbers == ([] if time is None else ZONE.damage(POINTS, time).tolist())
        unused = {"u_tileBorder", "u_edgeColor"}  # which the exported material holds
        if not wanted.get("u_nextWidth"):
            unused |= {"u_nextCenter", "u_nextRange"}
            assert held["u_nextWidth"] == [0]
        for uniform in wanted.keys() - unused:
            assert held[uniform] == pytest.approx(np.ravel(wanted[uniform]), abs=1e-6), uniform
        sent_in_each.append(0)
    assert next(steps, None) is None
    assert [index for index, count in enumerate(sent_in_each[:-1]) if not count] == [5, 15]


def test_the_plan_as_json(tmp_path):
    plan = json.loads(ZONE.export(tmp_path / "new" / "plan.json").read_text())
    again = fx.Zone(plan["center"], plan["radius"], [fx.Stage(**each) for each in plan["stages"]])
    assert again.stages == ZONE.stages
    assert plan["duration"] == 32
