#pragma once

#include "world/kinds/kind.hpp"
#include "world/particles/terrain.hpp"

namespace weft::world {

class VolcanoSystem;

struct Volcano {
  static constexpr std::uint8_t kTag = 9;
  static constexpr KindInfo kInfo{
      .name = "volcano",
      .summary =
          "A cone that things rest on, and that erupts in lava and ash. Hot lava burns rope and cloth."};

  using System = VolcanoSystem;
  // Each drop of lava is tested against every cone.
  static constexpr CountLimit kMostInWorld{8, "volcanoes"};

  Vec2 at;
  double power = 1;
  int max_particles = 1500;
  physics::Layers layers = 1;

  static void fields(auto list) {
    list(position_field(1, "at", &Volcano::at, "The middle of its base.").live(),
         field(2, "power", &Volcano::power, accepts::Number{{0.2, 3}},
               "Scales an eruption's length, launch speed and emission.")
             .live(),
         field(3, "max_particles", &Volcano::max_particles, accepts::Integer{{1, 20'000}},
               "Caps lava plus ash, and scales emission.")
             .live(),
         layers_field(4, &Volcano::layers));
  }

  static void constants(auto add) { add("outline", terrain::kOutline); }

  struct State {
    explicit State(const LiveObject& live);

    double pressure = 0;
    bool erupting = false;
    std::vector<Vec2f> lava;
    std::vector<Vec2f> ash;

    static void outputs(auto list) {
      list(output("pressure", &State::pressure, "From 0 to 1, where it erupts."),
           output("erupting", &State::erupting, "Whether it is erupting."),
           output("lava", &State::lava, "Where its lava is, oldest first."),
           output("ash", &State::ash, "Where its ash is, oldest first."));
    }
  };

  Cost cost() const {
    constexpr std::uint64_t kParticleWork = 40;
    // A place among the lava and one among the ash, and its path for burning.
    constexpr std::size_t kParticleBytes = 90;
    const auto alive = static_cast<std::size_t>(max_particles);
    return {.particles = alive,
            .work = alive * kParticleWork,
            .bytes = physics::footprint::kTerrain + alive * kParticleBytes};
  }

  physics::HeightMap build() const {
    physics::HeightMap ground = terrain::height_map(at);
    ground.layers = layers;
    return ground;
  }

  // Setting the terrain wakes what rests on it, which a change of power should not.
  void change(const Volcano& before, physics::Engine& engine, ObjectId id) const {
    if (at != before.at || layers != before.layers) engine.set_terrain(id, build());
  }

  void describe(Packer& out, const Appearance& appearance) const {
    const physics::HeightMap& ground = appearance.terrain;
    out.vec2(at);
    for (const double each : {power, ground.left, ground.right}) out.f64(each);
    out.varint(ground.heights.size());
    for (const float height : ground.heights) out.f32(static_cast<float>(ground.base + height));
  }

  friend bool operator==(const Volcano&, const Volcano&) = default;
};

}  // namespace weft::world
