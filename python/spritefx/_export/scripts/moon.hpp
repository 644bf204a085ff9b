// Sets the moon's phase. Radii are in the texture's pixels.
//
//     spritefx::moon::Control moon(spritefx::moon::senderFor(sprite));
//     moon.settings.phase = 35;
//     moon.update();

// They start as they were tuned.
struct Settings {
TUNED
};

inline Uniforms uniforms(const Settings& s)
{
    const double width = s.textureSize[0], height = s.textureSize[1];
    const double turn = s.angle * std::acos(-1.0) / 180;
    const double u = std::cos(turn), v = -std::sin(turn), slide = 2 * s.maskRadius * s.phase / 100;
    return {
        {"u_moonRadius", {s.moonRadius / width}},
        {"u_maskRadius", {s.maskRadius / width}},
        {"u_maskCenter", {0.5 + slide * u / width, 0.5 + slide * v / height}},
        {"u_extraHeight", {height / width - 1}},
        {"u_earthshine", {s.earthshine}},
        {"u_sunward", s.sphere ? Numbers{-u, -v} : Numbers{0.0, 0.0}},
        {"u_lit", {s.sphere ? s.phase / 100 : 0}},
    };
}
