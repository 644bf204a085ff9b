#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace spritefx {
namespace EFFECT {

using Numbers = std::vector<double>;
using Uniforms = std::map<std::string, Numbers>;
using Sender = std::function<void(const std::string& name, const Numbers& numbers)>;

MATHS

// Change its settings, and then call update, which sends only the uniforms that differ.
class Control {
public:
    Settings settings;

    explicit Control(Sender sender) : send(sender) {}

    void update()
    {
        for (const auto& each : uniforms(settings)) {
            if (sent[each.first] != each.second) {
                sent[each.first] = each.second;
                send(each.first, each.second);
            }
        }
    }

private:
    Sender send;
    Uniforms sent;
};

// The sprite must outlive it.
template <class Sprite> Sender senderFor(Sprite* sprite)
{
    return [sprite](const std::string& name, const Numbers& numbers) {
        const float values[] = {float(numbers.front()), float(numbers.back())};
SEND
    };
}

} // namespace EFFECT
} // namespace spritefx
