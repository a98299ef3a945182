#pragma once

#include <optional>
#include <string>

#include "physics/geometry.hpp"
#include "physics/joints.hpp"
#include "world/kinds/kind.hpp"

namespace weft::world {

class DriveSystem;

enum class LinkType : std::uint8_t { rod, string, spring };

struct Link {
  static constexpr std::uint8_t kTag = 7;
  static constexpr KindInfo kInfo{
      .name = "link",
      .summary = "A rod, string or spring between two points. It goes when either end's object does."};

  using System = DriveSystem;

  static constexpr Range kSpringRate{1e-3, 1e7};
  static constexpr Range kDamper{0, 1e7};
  // Up to the diagonal of the widest bounds.
  static constexpr Range kLength{0, 3000};
  static constexpr Range kBreakForce{1e-6, 1e9};

  PointRef a;
  PointRef b;
  LinkType type = LinkType::rod;
  double k = 100;
  std::optional<double> length;
  std::optional<double> break_force;
  double damper = 0;
  bool solid = false;
  std::optional<std::string> drive;
  physics::Layers layers = 1;

  static void fields(auto list) {
    list(field(1, "a", &Link::a, accepts::Anchor{}, "One end.").required(),
         field(2, "b", &Link::b, accepts::Anchor{}, "The other end.").required(),
         field(3, "type", &Link::type, accepts::one_of("rod", "string", "spring"),
               "A rod keeps its length, a string may go slack, a spring obeys Hooke's law.")
             .live(),
         field(4, "k", &Link::k, accepts::Number{kSpringRate}, "A spring's rate.").unit("N/m").live(),
         field(5, "length", &Link::length, accepts::Number{kLength},
               "Its rest length. The distance between its ends if left out.")
             .unit("m")
             .live(),
         field(6, "break_force", &Link::break_force, accepts::Number{kBreakForce},
               "The force that breaks it. None if left out or null.")
             .unit("N")
             .nullable()
             .live(),
         field(7, "damper", &Link::damper, accepts::Number{kDamper},
               "A spring also resists with this force for each m/s at which its length changes.")
             .unit("N·s/m")
             .live()
             .was(0),
         field(8, "solid", &Link::solid, accepts::Flag{}, "It collides, as a beam.").live().was(false),
         field(
             9, "drive", &Link::drive, accepts::Formula{},
             "A formula for its rest length, as a muscle, in place of `length`. None if left out, null or 0.")
             .unit("m")
             .nullable()
             .live()
             .was(std::nullopt),
         layers_field(10, &Link::layers));
  }

  struct State : physics::JointState {
    explicit State(const LiveObject& live) : JointState(live.engine.joint(live.id)) {}

    static void outputs(auto list) {
      list(output("tension", &State::tension, "The force along it in newtons, positive when it is pulled."),
           output("broken", &State::broken, "Whether it has broken or been cut."));
    }
  };

  void complete(const physics::Engine& engine) {
    if (a == b) {
      refuse(ErrorCode::invalid_params,
             "a and b are both point {} of object {}; they must be different points", a.index, a.id);
    }
    if (a.id == b.id && engine.point_count(a.id) == 1) {
      refuse(ErrorCode::invalid_params,
             "a and b are both on object {}, which keeps its shape; they must be on different objects", a.id);
    }
    if (!length) length = distance(engine.position(a), engine.position(b));
    kLength.check("length", *length);
  }

  static std::optional<IdleField> idle_field(const GivenFields& given) {
    if (given("k") && !given("type")) return IdleField{"k", R"("type": "spring")"};
    return std::nullopt;
  }

  bool needs_system() const;
  void check_start(const Link* before, const physics::Engine& engine, double time) const;
  Cost cost() const;

  physics::JointDef build() const {
    constexpr std::array kTypes{physics::JointType::rod, physics::JointType::string,
                                physics::JointType::spring};
    return {.a = a,
            .b = b,
            .type = kTypes.at(static_cast<std::size_t>(type)),
            .length = length.value(),
            .newtons_per_metre = k,
            .break_force = break_force,
            .solid = solid,
            .newton_seconds_per_metre = damper,
            .layers = layers};
  }

  // Separating axes: the area's two, and the link's normal.
  bool overlaps(const LiveObject& live, const Rect& area) const {
    if (live.engine.joint(live.id).broken) return false;
    const Vec2 from = live.engine.position(a);
    const Vec2 to = live.engine.position(b);
    const Rect near = physics::grown(area, kHairlineMetres);
    const Rect span{{std::min(from.x, to.x), std::min(from.y, to.y)},
                    {std::max(from.x, to.x), std::max(from.y, to.y)}};
    const Vec2 normal = perpendicular(to - from);
    const Vec2 half = near.size() / 2;
    return physics::overlap(span, near) && std::abs(dot(normal, near.min + half - from)) <=
                                               half.x * std::abs(normal.x) + half.y * std::abs(normal.y);
  }

  void describe(Packer& out, const Appearance& appearance) const {
    for (const PointRef& end : {a, b}) {
      out.varint(end.id);
      out.varint(end.index);
    }
    out.u8(static_cast<std::uint8_t>(type));
    out.f64(length.value());
    out.flag(appearance.broken);
    if (!a.offset && !b.offset && !solid && !needs_system()) return;
    describe_offset(out, a);
    describe_offset(out, b);
    out.f32(solid ? static_cast<float>(physics::beam_radius()) : 0);
    out.flag(needs_system());
  }

  std::optional<Readings> readings(const LiveObject& live, const ReadingTime& when) const;

  friend bool operator==(const Link&, const Link&) = default;
};

}  // namespace weft::world
