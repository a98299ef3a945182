#pragma once

#include <optional>
#include <string>

#include "formula/formula.hpp"
#include "physics/geometry.hpp"
#include "world/kinds/keys.hpp"
#include "world/kinds/kind.hpp"

namespace weft::world {

class ForceSystem;

struct Force {
  static constexpr std::uint8_t kTag = 15;
  static constexpr KindInfo kInfo{
      .name = "force",
      .summary = "A force and a torque on one point, such as a thruster's. It goes when that object does."};

  using System = ForceSystem;

  PointRef on;
  std::string fx;
  std::string fy;
  std::string torque;
  bool local = false;
  std::optional<Keys> keys;

  static void fields(auto list) {
    constexpr accepts::Formula kWithMass{.knows_mass = true};
    list(field(1, "on", &Force::on, accepts::Anchor{}, "The point that it acts on.").required(),
         field(2, "fx", &Force::fx, kWithMass,
               "A formula for the force along x. It reads the point's place and velocity, and the whole "
               "object's mass `m`.")
             .unit("N")
             .live(),
         field(3, "fy", &Force::fy, kWithMass, "Likewise along y.").unit("N").live(),
         field(4, "torque", &Force::torque, kWithMass,
               "Likewise for a torque, counter-clockwise. A ball feels it only if it rolls.")
             .unit("N·m")
             .live(),
         field(5, "local", &Force::local, accepts::Flag{}, "Whether `fx` and `fy` turn with the object.")
             .live(),
         keys_field(6, &Force::keys, "With these it acts only while one is held."));
  }

  static formula::Formula compile(std::string_view text, std::string_view name) {
    return {text, name, formula::Scope::with_mass};
  }

  void complete(const physics::Engine& /*engine*/) const {
    if (keys) keys->check();
    compile(fx, "fx").check_constant("fx");
    compile(fy, "fy").check_constant("fy");
    compile(torque, "torque").check_constant("torque");
  }

  Cost cost() const {
    constexpr std::uint64_t kOwnWork = 100;
    constexpr std::size_t kOwnBytes = 900;
    Cost sum{.work = kOwnWork, .bytes = kOwnBytes};
    for (const std::string* text : {&fx, &fy, &torque}) {
      sum.work += compile(*text, "a formula").cost();
      sum.bytes += formula::Formula::most_bytes(*text);
      sum.formula_characters += text->size();
    }
    return sum;
  }

  bool overlaps(const LiveObject& live, const Rect& area) const {
    return physics::grown(area, kHairlineMetres).contains(live.engine.position(on));
  }

  void describe(Packer& out, const Appearance& /*appearance*/) const {
    describe_anchor(out, on);
    out.flag(local);
    describe_keys(out, keys);
  }

  static Readings readings(const LiveObject& live, const ReadingTime& when);

  friend bool operator==(const Force&, const Force&) = default;
};

}  // namespace weft::world
