// Moves the gas, and says who takes damage. Points are in world units, with y up.
//
//     spritefx::gas::Control gas(spritefx::gas::senderFor(sprite));
//     gas.settings.camera = {x, y};
//     gas.settings.follow(plan, seconds);  // or set center and radius
//     gas.update();
//     health -= spritefx::gas::damageAt(plan, {x, y}, seconds) * dt;

using Point = std::array<double, 2>;

struct Circle {
    Point center;
    double radius;
};

struct Stage {
    Circle circle;
    double wait, shrink, damage;
};

struct Plan {
    Circle first;
    std::vector<Stage> stages;
};

struct Zone {
    Circle circle, next;
    double damage;
};

// From the rapidjson::Document of a file that Zone.export wrote.
template <class Json> Plan planFrom(const Json& json)
{
    Plan plan = {{{{json["center"][0u].GetDouble(), json["center"][1u].GetDouble()}},
                  json["radius"].GetDouble()}, {}};
    for (unsigned i = 0; i < json["stages"].Size(); i++) {
        const auto& stage = json["stages"][i];
        const Point center = {{stage["center"][0u].GetDouble(), stage["center"][1u].GetDouble()}};
        plan.stages.push_back({{center, stage["radius"].GetDouble()}, stage["wait"].GetDouble(),
                               stage["shrink"].GetDouble(), stage["damage"].GetDouble()});
    }
    return plan;
}

// The circle at a time in seconds, the one that its stage ends on, and the damage in a second.
inline Zone zoneAt(const Plan& plan, double time)
{
    Circle from = plan.first;
    Stage to = plan.stages.front();
    double start = 0;
    for (size_t i = 1; i < plan.stages.size() && time >= start + to.wait + to.shrink; i++) {
        start = start + to.wait + to.shrink;
        from = to.circle;
        to = plan.stages[i];
    }
    const double begin = start + to.wait, end = begin + to.shrink;
    const auto between = [=](double a, double b) {
        return time >= end ? b : time <= begin ? a : a + (b - a) * ((time - begin) / (end - begin));
    };
    const Point center = {{between(from.center[0], to.circle.center[0]),
                           between(from.center[1], to.circle.center[1])}};
    return {{center, between(from.radius, to.circle.radius)}, to.circle, to.damage};
}

// The circle itself is in the gas.
inline bool inGas(const Circle& circle, Point point)
{
    const double x = point[0] - circle.center[0], y = point[1] - circle.center[1];
    return std::sqrt(x * x + y * y) >= circle.radius;
}

// For each second that is spent at the point.
inline double damageAt(const Plan& plan, Point point, double time)
{
    const Zone zone = zoneAt(plan, time);
    return inGas(zone.circle, point) ? zone.damage : 0;
}

// They start as they were tuned.
struct Settings {
TUNED

    void follow(const Plan& plan, double seconds, bool showsNext = true)
    {
        const Zone zone = zoneAt(plan, seconds);
        center = zone.circle.center;
        radius = zone.circle.radius;
        nextCenter = zone.next.center;
        nextRadius = showsNext ? zone.next.radius : 0;
        time = seconds;
    }
};

inline Uniforms uniforms(const Settings& s)
{
    const double width = s.size[0] / s.zoom, height = s.size[1] / s.zoom;
    const double rate = s.size[0] / s.size[1], toCorner = std::sqrt(rate * rate + 1) / 2;
    const auto toUV = [&](Point point) {
        return Numbers{0.5 + (point[0] - s.camera[0]) / width,
                       0.5 - (point[1] - s.camera[1]) / height};
    };
    const bool hasNext = s.visible && s.nextRadius > 0;
    Uniforms made = {
        {"centerTexCoord", s.visible ? toUV(s.center) : Numbers{0.5, 0.5}},
        {"range", {s.visible ? s.radius / height : toCorner < 1.2 ? 1.2 : 1.01 * toCorner}},
        {"rate", {rate}},
        {"u_softness", {s.visible ? s.softness / s.size[1] : 0}},
        {"u_edgeWidth", {s.edgeWidth / s.size[1]}},
        {"u_nextWidth", {hasNext ? 2 / s.size[1] : 0}},
    };
    if (hasNext) {
        made["u_nextCenter"] = toUV(s.nextCenter);
        made["u_nextRange"] = {s.nextRadius / height};
    }
    if (s.tile > 0) {
        const double tall = s.tile * s.tileShape;
        const double u = (s.camera[0] - s.drift[0] * s.time - width / 2) / s.tile;
        const double v = -(s.camera[1] - s.drift[1] * s.time + height / 2) / tall;
        made["u_tileScale"] = {width / s.tile, height / tall};
        made["u_tileOffset"] = {u - 2 * std::floor(u / 2), v - 2 * std::floor(v / 2)};
    }
    return made;
}
